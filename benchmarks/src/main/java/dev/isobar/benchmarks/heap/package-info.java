/** Whether watching for a long time makes the heap grow. */
package dev.isobar.benchmarks.heap;
