/** What {@code isobar watch} costs on a large cluster: its memory, its processor time and its requests. */
package dev.isobar.benchmarks.watch;
