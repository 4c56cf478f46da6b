/** The one topology diff, which both a redeploy and "Compare with What Is Deployed" show. */
package dev.isobar.cluster.diff;
