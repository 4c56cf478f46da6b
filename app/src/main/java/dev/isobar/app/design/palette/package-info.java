/** The searchable list of component types. */
package dev.isobar.app.design.palette;
