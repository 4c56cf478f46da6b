/** The sinks that need no service: files, and the worker's log. */
package dev.isobar.model.catalog.sink;
