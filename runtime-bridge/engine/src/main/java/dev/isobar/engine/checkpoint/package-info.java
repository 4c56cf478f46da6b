/**
 * The bolts that remember: stateful steps, recorded lookups and sinks. They know a replay by its id, and checkpoint before they
 * emit or ack. docs/engine.md explains the protocol.
 */
package dev.isobar.engine.checkpoint;
