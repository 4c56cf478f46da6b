/** Imports a Flux file from the window, and shows the import's report. */
package dev.isobar.app.design.flux;
