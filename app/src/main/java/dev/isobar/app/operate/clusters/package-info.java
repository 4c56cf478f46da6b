/** The clusters that the window knows, and the choice of the cluster that Run submits to. */
package dev.isobar.app.operate.clusters;
