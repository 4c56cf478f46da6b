package dev.isobar.cluster.vitals;

import java.util.Optional;

/**
 * A key of a fields grouping, estimated from a sample.
 *
 * @param text absent on a remote cluster unless the user taps the wire, since a key can be personal data
 * @param share of all the tuples that the bolt executes, from 0 to 1
 * @param executor the id of the executor that receives the key
 */
public record HotKey(Optional<String> text, double share, String executor) {}
