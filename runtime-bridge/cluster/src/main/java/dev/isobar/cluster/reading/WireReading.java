package dev.isobar.cluster.reading;

import java.util.Comparator;

/** A bolt's subscription to a stream. */
public record WireReading(StreamId from, String to, GroupingReading grouping) {

    public static final Comparator<WireReading> ORDER =
            Comparator.comparing(WireReading::from).thenComparing(WireReading::to);
}
