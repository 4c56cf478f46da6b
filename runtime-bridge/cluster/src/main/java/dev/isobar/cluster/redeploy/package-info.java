/** Replacing a running topology, and putting the previous one back if the new one does not start. */
package dev.isobar.cluster.redeploy;
