/** Keeps unsaved work on disk, against a crash. */
package dev.isobar.app.design.drafts;
