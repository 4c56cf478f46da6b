/** The join of two inputs within each window. */
package dev.isobar.components.join;
