/** The light and dark themes, the fonts, the logo, and the start of JavaFX. */
package dev.isobar.app.kit.theme;
