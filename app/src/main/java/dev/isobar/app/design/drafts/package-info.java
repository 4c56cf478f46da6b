/** Keeps unsaved work on disk, so that it can be recovered after a crash. */
package dev.isobar.app.design.drafts;
