/**
 * A seeded simulation of Storm in one thread. It runs the real hosts, as generated code wires them, on virtual time and with
 * services in memory. A {@link dev.isobar.compiler.simulation.Schedule} plans the faults, and {@link
 * dev.isobar.compiler.simulation.Batch} says what the sinks must then hold.
 */
package dev.isobar.compiler.simulation;
