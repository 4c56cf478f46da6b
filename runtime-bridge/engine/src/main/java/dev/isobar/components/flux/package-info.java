/** What a Flux file names to run a drawing, and what a drawing needs to run as its Flux file did. */
package dev.isobar.components.flux;
