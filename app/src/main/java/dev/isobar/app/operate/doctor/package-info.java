/** The Doctor tab: what is wrong with the active page's topology, the executors that it needs, and Apply. */
package dev.isobar.app.operate.doctor;
