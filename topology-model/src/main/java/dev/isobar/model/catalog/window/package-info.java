/** The stateful steps: the windowed ones, the running count and de-duplication. */
package dev.isobar.model.catalog.window;
