/**
 * The bolts that checkpoint: stateful steps, recorded lookups and sinks. They recognise a replay by its record id, and
 * checkpoint before they emit or ack. docs/engine.md explains the protocol.
 */
package dev.isobar.engine.checkpoint;
