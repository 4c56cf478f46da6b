/** The window's speed: frames, opening a large drawing, and starting. */
package dev.isobar.benchmarks.window;
