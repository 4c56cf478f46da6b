/** The child JVM that holds ZooKeeper, Nimbus and the Supervisors. Only this JVM has storm-server on its class path. */
package dev.isobar.sandbox.daemon;
