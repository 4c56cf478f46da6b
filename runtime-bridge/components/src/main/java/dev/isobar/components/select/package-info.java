/** The step that picks and renames fields. */
package dev.isobar.components.select;
