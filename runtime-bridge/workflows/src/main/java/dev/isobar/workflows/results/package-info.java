/** Shows what a sink has written, in the sandbox or on a cluster. */
package dev.isobar.workflows.results;
