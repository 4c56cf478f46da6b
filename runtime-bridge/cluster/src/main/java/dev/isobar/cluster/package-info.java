/**
 * Talking to a Storm cluster. {@link dev.isobar.cluster.Cluster} is the way in: {@code rest} reaches one through Storm
 * UI and {@code nimbus} through Thrift, and both give the records of {@code reading}.
 */
package dev.isobar.cluster;
