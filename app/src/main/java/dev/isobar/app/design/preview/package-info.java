/** The Tuples pane: what each wire would carry, refreshed after each edit. */
package dev.isobar.app.design.preview;
