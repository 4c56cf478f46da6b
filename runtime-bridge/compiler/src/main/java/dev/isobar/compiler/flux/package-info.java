/** The parts of Flux's import and export that need Storm's classes, or a built topology. */
package dev.isobar.compiler.flux;
