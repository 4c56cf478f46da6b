/** Submit, redeploy, rollback, kill and flush on a cluster, and the record of runs that they share. */
package dev.isobar.workflows.deploy;
