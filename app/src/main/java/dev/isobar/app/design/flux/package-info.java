/** Imports a Flux file from the window, and shows what became of it. */
package dev.isobar.app.design.flux;
