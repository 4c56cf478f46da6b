/** The command that runs the benchmarks. Each benchmark is in a subpackage, and is listed in {@code BenchmarkMain}. */
package dev.isobar.benchmarks;
