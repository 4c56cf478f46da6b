/** The tables of a running topology: inputs, outputs, executors, workers, errors, config and consumer lag. */
package dev.isobar.app.operate.statistics;
