/** Reads and writes Flux, the YAML in which Storm's own users describe a topology. It loads none of the classes that a file names. */
package dev.isobar.model.flux;
