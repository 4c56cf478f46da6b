/** The user's own code: creates spouts, bolts and groupings, adds libraries, and lists their classes in the palette. */
package dev.isobar.app.design.own;
