/** Imports a Flux file into a project. */
package dev.isobar.workflows.flux;
