/** A cluster through Nimbus's Thrift port. Each call opens one connection to the leader, and closes it. */
package dev.isobar.cluster.nimbus;
