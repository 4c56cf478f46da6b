/** A Storm cluster of several machines on one, each of them a Linux network namespace. */
package dev.isobar.benchmarks.network;
