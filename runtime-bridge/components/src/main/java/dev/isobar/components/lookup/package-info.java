/** The step that adds fields from a table, a Redis key or a file, and its cache. */
package dev.isobar.components.lookup;
