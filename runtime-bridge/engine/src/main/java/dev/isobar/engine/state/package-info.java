/** A task's in-memory state, its key groups, and its encoding as incremental checkpoints. */
package dev.isobar.engine.state;
