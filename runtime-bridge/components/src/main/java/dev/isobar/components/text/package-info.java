/** The steps that take a text field apart: as JSON, by a regular expression, or into many rows. */
package dev.isobar.components.text;
