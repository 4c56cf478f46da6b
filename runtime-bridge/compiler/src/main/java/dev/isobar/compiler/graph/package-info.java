/** Walks any graph: the wires of a drawing, or the classes that use each other. */
package dev.isobar.compiler.graph;
