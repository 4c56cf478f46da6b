package dev.isobar.cluster.reading;

import java.util.Comparator;

/** A bolt's subscription to a stream. */
public record Wire(StreamId from, String to, Grouping grouping) {

    public static final Comparator<Wire> ORDER =
            Comparator.comparing(Wire::from).thenComparing(Wire::to);
}
