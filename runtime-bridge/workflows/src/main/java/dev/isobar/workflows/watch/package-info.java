/** Reads what a watched topology has reported: its rejected records, and its history as CSV. */
package dev.isobar.workflows.watch;
