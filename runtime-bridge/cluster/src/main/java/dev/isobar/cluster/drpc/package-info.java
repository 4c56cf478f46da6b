/** Calling a function of Storm's distributed RPC. */
package dev.isobar.cluster.drpc;
