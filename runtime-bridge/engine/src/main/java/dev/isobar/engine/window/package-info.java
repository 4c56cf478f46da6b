/** The steps that wait for time: windows, cut into slices, and keyed steps that get their rows in the order of event time. */
package dev.isobar.engine.window;
