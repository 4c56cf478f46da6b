/** The component types whose code is the user's own: Java classes, and scripts that speak Storm's multilang protocol. */
package dev.isobar.model.own;
