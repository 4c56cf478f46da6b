/** Writes a drawing as a jar, a Maven project or a Flux file. */
package dev.isobar.workflows.export;
