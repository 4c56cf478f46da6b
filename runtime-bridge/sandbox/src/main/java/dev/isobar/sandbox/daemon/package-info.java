/** The child JVM that holds ZooKeeper, Nimbus and the Supervisors. Only it has storm-server. */
package dev.isobar.sandbox.daemon;
