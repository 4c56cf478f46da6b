/** The step that sends rows down different streams. */
package dev.isobar.components.route;
