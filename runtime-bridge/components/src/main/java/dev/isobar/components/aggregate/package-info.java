/** Counts, sums and other figures of each key in each window, kept up row by row. */
package dev.isobar.components.aggregate;
