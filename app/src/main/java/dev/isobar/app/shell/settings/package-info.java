/** How the user left the window: its place, panes, theme and recent files. */
package dev.isobar.app.shell.settings;
