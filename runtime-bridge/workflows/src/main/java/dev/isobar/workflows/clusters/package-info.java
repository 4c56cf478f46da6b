/** The clusters that workflows act on: their profiles, and the names of topologies there. */
package dev.isobar.workflows.clusters;
