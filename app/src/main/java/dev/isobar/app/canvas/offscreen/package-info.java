/** Draws a topology file with no display. */
package dev.isobar.app.canvas.offscreen;
