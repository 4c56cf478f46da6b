package dev.isobar.cluster.reading;

import java.util.Comparator;

/** A stream, named by the component that emits on it. */
public record StreamId(String component, String stream) implements Comparable<StreamId> {

    @Override
    public int compareTo(StreamId other) {
        return Comparator.comparing(StreamId::component)
                .thenComparing(StreamId::stream)
                .compare(this, other);
    }
}
