/** The tables of a running topology: inputs, outputs, executors, workers, errors, config, lag, state and sinks. */
package dev.isobar.app.operate.statistics;
