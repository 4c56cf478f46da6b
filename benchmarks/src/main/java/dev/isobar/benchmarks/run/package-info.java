/** The time from a finished drawing to its first live numbers. */
package dev.isobar.benchmarks.run;
