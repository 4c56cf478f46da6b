/** The light and dark themes, the fonts and the logo. */
package dev.isobar.app.kit.theme;
