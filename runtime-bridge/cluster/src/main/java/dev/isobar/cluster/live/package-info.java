/** Successive readings turned into what the canvas shows: rates, present latency and load, age and restarts. */
package dev.isobar.cluster.live;
