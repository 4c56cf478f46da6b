/** The clusters that the window knows, and the one that Run goes to. */
package dev.isobar.app.operate.clusters;
