/** Replacing a running topology, proving the new build, and putting the previous one back if it fails. */
package dev.isobar.cluster.redeploy;
