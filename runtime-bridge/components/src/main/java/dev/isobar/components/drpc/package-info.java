/** The source and the sink of Storm's distributed RPC: requests, and the replies to them. */
package dev.isobar.components.drpc;
