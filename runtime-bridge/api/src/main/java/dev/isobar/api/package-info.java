/**
 * What the author of a component sees. A {@link dev.isobar.api.Source}, {@link dev.isobar.api.Step},
 * {@link dev.isobar.api.KeyedStep} or {@link dev.isobar.api.Sink} knows nothing of Storm: the engine hosts it, and does the
 * acking, replaying and checkpointing.
 */
package dev.isobar.api;
