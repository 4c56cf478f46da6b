/** Compares a drawing with what is deployed. */
package dev.isobar.workflows.compare;
