/** The list of a drawing's problems. */
package dev.isobar.app.design.problems;
