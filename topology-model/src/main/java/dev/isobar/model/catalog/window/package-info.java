/** The steps that remember: those that work in windows of time, and de-duplication. */
package dev.isobar.model.catalog.window;
