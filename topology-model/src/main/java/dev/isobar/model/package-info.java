/** The drawing as an immutable document: components, the wires between them, and where each card lies. */
package dev.isobar.model;
