/** Follows a sampled record through a running topology, and finds what its cards hold for a key. */
package dev.isobar.workflows.trace;
