/** The built-in component types, one declaration each. */
package dev.isobar.model.catalog;
