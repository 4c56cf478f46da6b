package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.WireReading;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * One wire.
 *
 * @param count the tuples that the bolt has executed from it
 * @param rate the same per second
 * @param bundled whether some of those were bundles, so that neither number is of records
 */
public record LiveWire(WireReading wire, OptionalLong count, OptionalDouble rate, boolean bundled) {}
