/** Runs a drawing's generated code on a few records, with no cluster and no sinks, and keeps such runs as tests. */
package dev.isobar.compiler.preview;
