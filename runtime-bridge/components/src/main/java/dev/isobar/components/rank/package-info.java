/** The top N rows of each window. */
package dev.isobar.components.rank;
