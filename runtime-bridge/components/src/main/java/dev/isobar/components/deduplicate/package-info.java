/** The step that drops duplicates. */
package dev.isobar.components.deduplicate;
