/** Every topology of a cluster at once, each with its verdict and main numbers, at a bounded rate of requests. */
package dev.isobar.cluster.fleet;
