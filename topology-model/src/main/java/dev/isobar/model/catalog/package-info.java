/** The list of component types. The packages below have one declaration for each built-in type. */
package dev.isobar.model.catalog;
