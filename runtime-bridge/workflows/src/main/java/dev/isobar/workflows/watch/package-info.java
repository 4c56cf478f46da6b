/** Watches clusters with no window and serves their metrics, and writes a history as CSV. */
package dev.isobar.workflows.watch;
