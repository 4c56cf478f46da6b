/** The step that computes fields. */
package dev.isobar.components.compute;
