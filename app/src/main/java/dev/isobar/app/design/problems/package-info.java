/** The list of a drawing's problems, with their quick fixes. */
package dev.isobar.app.design.problems;
