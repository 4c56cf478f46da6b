/** A cluster's page: its Nimbus hosts, supervisors and workers, and its free slots, memory and CPU. */
package dev.isobar.app.operate.machines;
