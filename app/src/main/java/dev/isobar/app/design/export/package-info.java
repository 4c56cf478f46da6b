/** Exports the drawing in front, as a jar or a Maven project. */
package dev.isobar.app.design.export;
