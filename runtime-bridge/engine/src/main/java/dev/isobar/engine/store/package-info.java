/** Checkpoints in a folder: one file for each partition, which threads and processes change under a lock. */
package dev.isobar.engine.store;
