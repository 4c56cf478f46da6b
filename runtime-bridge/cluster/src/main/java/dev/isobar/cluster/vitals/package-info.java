/** What the probe knows and Storm's own statistics do not: where time goes, queues, percentiles, keys and memory. */
package dev.isobar.cluster.vitals;
