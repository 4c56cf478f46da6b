/**
 * The interfaces for writing a component. A {@link dev.isobar.api.Source}, {@link dev.isobar.api.Step},
 * {@link dev.isobar.api.KeyedStep} or {@link dev.isobar.api.Sink} does not depend on Storm: the engine hosts it in a spout
 * or bolt, and does the acking, replaying and checkpointing.
 *
 * <p>A library of components may use the types marked {@link dev.isobar.api.PublicApi}, which also has their version.
 */
package dev.isobar.api;
