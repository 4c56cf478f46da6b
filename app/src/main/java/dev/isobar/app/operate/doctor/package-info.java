/** The Doctor tab: what is wrong with the topology in front, the executors that it needs, and Apply. */
package dev.isobar.app.operate.doctor;
