/** Exports the drawing in front as a jar, a Maven project, a Flux file or a PNG. */
package dev.isobar.app.design.export;
