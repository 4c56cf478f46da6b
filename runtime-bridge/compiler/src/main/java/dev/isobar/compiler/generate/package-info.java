/** Writes a topology as one readable {@code TopologyBuilder} class. */
package dev.isobar.compiler.generate;
