/** Changes to a running topology that keep its build: activate, deactivate, rebalance and log levels. */
package dev.isobar.workflows.control;
