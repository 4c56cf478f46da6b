/** What only Nimbus's Thrift port can do: start a topology, rebalance it, and give back what was submitted. */
package dev.isobar.cluster.submit;
