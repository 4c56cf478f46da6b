/** A drawing's page: its canvas, inspector and run, and opening it from disk. */
package dev.isobar.app.design.designer;
