package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.WireReading;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * One wire.
 *
 * @param count the tuples that the bolt has executed from it
 * @param rate the same per second
 */
public record LiveWire(WireReading wire, OptionalLong count, OptionalDouble rate) {}
