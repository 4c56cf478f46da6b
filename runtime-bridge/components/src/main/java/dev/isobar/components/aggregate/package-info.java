/** Counts, sums and other aggregates for each key and window, updated row by row. */
package dev.isobar.components.aggregate;
