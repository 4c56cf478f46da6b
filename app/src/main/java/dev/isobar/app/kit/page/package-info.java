/** The tabs in the middle of the window. */
package dev.isobar.app.kit.page;
