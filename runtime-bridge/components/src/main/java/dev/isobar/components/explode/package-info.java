/** The step that makes a row of each item of a list. */
package dev.isobar.components.explode;
