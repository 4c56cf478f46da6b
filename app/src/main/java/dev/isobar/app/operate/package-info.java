/** The parts of the window that watch and operate running topologies. They edit no drawing themselves. */
package dev.isobar.app.operate;
