/** How talking to a cluster fails. Each message is a sentence for the user that names the address and the cause. */
package dev.isobar.cluster.failure;
