/**
 * Time windows over keyed rows. Time is cut into slices, one slide long. A row changes only its key's pane in one slice,
 * and a window's results are computed from its slices when it closes. A session has one pane.
 */
package dev.isobar.api.window;
