/** The sink that shows rows in browsers, as a table and a chart. */
package dev.isobar.components.page;
