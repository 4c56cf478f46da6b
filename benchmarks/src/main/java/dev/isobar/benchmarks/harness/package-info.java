/** What a benchmark is, and how its two sides are measured and compared. */
package dev.isobar.benchmarks.harness;
