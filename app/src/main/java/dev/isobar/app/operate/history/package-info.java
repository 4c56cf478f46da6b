/** The timeline below a canvas, the comparison of two moments, the list of past topologies, and the export. */
package dev.isobar.app.operate.history;
