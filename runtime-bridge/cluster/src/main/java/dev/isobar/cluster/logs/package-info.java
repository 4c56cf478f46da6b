/** Workers' logs, from disk or through Storm's log viewer, read in bounded pieces whatever their size. */
package dev.isobar.cluster.logs;
