/** A cluster's page: its Nimbus hosts, supervisors and workers, and the room that is left. */
package dev.isobar.app.operate.machines;
