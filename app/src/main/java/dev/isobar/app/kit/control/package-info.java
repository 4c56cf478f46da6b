/** Small controls, and the factories of styled nodes. */
package dev.isobar.app.kit.control;
