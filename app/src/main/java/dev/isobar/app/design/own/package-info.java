/** Starts the user's own spouts, bolts and groupings, adds libraries, and offers their classes in the palette. */
package dev.isobar.app.design.own;
