/** The cluster itself: its Nimbus hosts, its supervisors and what runs on them. */
package dev.isobar.cluster.overview;
