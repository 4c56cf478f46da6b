/** The thin spout and bolts that host sources, steps and sinks in Storm. They anchor, ack, replay and reject. */
package dev.isobar.engine.host;
