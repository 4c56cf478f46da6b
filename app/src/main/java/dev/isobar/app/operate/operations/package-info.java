/** Activating, deactivating, rebalancing, rolling back and killing a running topology, and changing its log level. */
package dev.isobar.app.operate.operations;
