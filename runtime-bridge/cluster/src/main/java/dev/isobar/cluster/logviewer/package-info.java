/** Workers' logs through Storm's log viewer, which runs on every supervisor's host. */
package dev.isobar.cluster.logviewer;
