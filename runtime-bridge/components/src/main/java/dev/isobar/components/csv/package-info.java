/** The sink that writes a CSV file. */
package dev.isobar.components.csv;
