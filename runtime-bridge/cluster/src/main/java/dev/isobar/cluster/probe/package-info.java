/** Reads the probe's files from beside the workers' logs, and makes exact counts, rates and vitals of them. */
package dev.isobar.cluster.probe;
