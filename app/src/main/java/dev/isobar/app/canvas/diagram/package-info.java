/** What a canvas draws, whether it comes from a drawing or from a cluster. Plain immutable data. */
package dev.isobar.app.canvas.diagram;
