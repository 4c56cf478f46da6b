/** Turns a drawing into a checked topology: parameters filled in, schemas flowed down the wires, problems found. No I/O. */
package dev.isobar.model.check;
