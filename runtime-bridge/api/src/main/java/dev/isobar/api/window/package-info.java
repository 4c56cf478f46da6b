/**
 * Windows of time over keyed rows. Time is cut into slices, a row changes only its key's pane in one slice, and a window
 * is summed up from its slices once it has closed.
 */
package dev.isobar.api.window;
