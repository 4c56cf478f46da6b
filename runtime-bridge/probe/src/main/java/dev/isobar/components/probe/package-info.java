/**
 * The probe: exact counts, where time goes and sampled tuples, written once a second beside the worker's log.
 *
 * <p>A topology's config installs it as a metrics reporter, a task hook and the wait strategies. It depends only on
 * Storm, so it can be added to any jar. What it shares with the IDE is in {@code protocol}.
 */
package dev.isobar.components.probe;
