/** The formats that are written in characters: JSON, CSV with one record to a message, and plain text. */
package dev.isobar.components.format;
