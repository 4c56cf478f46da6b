/** The window's frame, and the one place where its features are wired together. */
package dev.isobar.app.shell;
