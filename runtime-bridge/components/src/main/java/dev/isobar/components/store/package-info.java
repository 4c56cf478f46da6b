/**
 * Checkpoints that every machine of a cluster can reach. Whoever opens a task's entries becomes their owner, and each save
 * checks that, so a worker that has been replaced and has not yet noticed can change nothing.
 */
package dev.isobar.components.store;
