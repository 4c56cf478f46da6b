/**
 * The probe: exact counts, where time goes and sampled tuples, written once a second beside the worker's log.
 *
 * <p>It hangs on three things that a topology's config can name: a metrics reporter, a task hook and the wait
 * strategies. It uses Storm's classes only, so it can join any jar.
 */
package dev.isobar.components.probe;
