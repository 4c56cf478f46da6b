/** Reads the text of one value as its field's type, and finds the type and the conventions of a column of such values. */
package dev.isobar.components.cell;
