/** Writes a topology as one readable {@code TopologyBuilder} class, for a build or for a Maven export. */
package dev.isobar.compiler.generate;
