/** How old the numbers on the screen are, on stock Storm settings, with the probe and without. */
package dev.isobar.benchmarks.freshness;
