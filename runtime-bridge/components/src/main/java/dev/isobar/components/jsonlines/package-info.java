/** The sink that writes a JSON Lines file, and the receipts that keep file sinks from destroying a file they did not write. */
package dev.isobar.components.jsonlines;
