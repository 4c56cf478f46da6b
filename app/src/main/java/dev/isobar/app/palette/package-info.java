/** The searchable list of component types. */
package dev.isobar.app.palette;
