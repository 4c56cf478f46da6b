/** Themes, fonts, and the small parts that every pane is made of. */
package dev.isobar.app.kit.theme;
