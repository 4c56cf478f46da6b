/** The processor time of a large drawing with almost no input. */
package dev.isobar.benchmarks.idle;
