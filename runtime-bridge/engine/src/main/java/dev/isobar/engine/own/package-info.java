/**
 * Runs the user's own code: checks its sources, steps and sinks against the drawing, and wraps its raw spouts, bolts and
 * scripts.
 */
package dev.isobar.engine.own;
