/** The operators that wait for the watermark: windows cut into slices, sessions, interval joins, and keyed steps that get their rows in event-time order. */
package dev.isobar.engine.window;
