/** The timeline below a canvas, the comparison of two moments, and the list of topologies that have a history. */
package dev.isobar.app.operate.history;
