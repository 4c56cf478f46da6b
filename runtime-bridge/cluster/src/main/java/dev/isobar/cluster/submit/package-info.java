/** What is sent to Nimbus to start a topology. */
package dev.isobar.cluster.submit;
