/** The join of two inputs within each window, or within an interval of time. */
package dev.isobar.components.join;
