/**
 * What a stream's tuples stand for: plain records, a key's successive updates, or a window's results. Each type of step says
 * what it makes of its input's meaning, and the checker follows that down the wires.
 */
package dev.isobar.model.meaning;
