/** What the window keeps between starts: recent files, its layout and theme, and drafts of unsaved work. */
package dev.isobar.app.design.drafts;
