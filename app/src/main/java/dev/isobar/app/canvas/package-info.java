/** The canvas that designing and watching share: cards, wires, the viewport and the gestures. */
package dev.isobar.app.canvas;
