/** The bolts that host stateful steps. They checkpoint before they emit or ack, and know a replay when they see one. */
package dev.isobar.engine.checkpoint;
