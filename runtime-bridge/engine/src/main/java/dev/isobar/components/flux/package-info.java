/** Run-time support for Flux: the classes that an exported Flux file names, and the includes of an imported one. */
package dev.isobar.components.flux;
