/** The sink that writes to the worker's log. */
package dev.isobar.components.log;
