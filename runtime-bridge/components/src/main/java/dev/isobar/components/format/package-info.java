/**
 * The formats that are written in characters: JSON, CSV with one record to a message, and plain text. Files and lookups
 * find their fields, and read nested values, with the same {@link dev.isobar.components.format.FieldReader}.
 */
package dev.isobar.components.format;
