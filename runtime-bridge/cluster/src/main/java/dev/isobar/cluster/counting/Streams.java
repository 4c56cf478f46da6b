package dev.isobar.cluster.counting;

import dev.isobar.cluster.reading.StreamId;

/** The streams and components that are no part of the user's data. */
public final class Streams {
    /** Carries one tracked tuple from each task of a finite spout, once all its records are acked. */
    static final String END = "isobar-end";

    /** Carries the records that a component of Isobar's rejects. */
    static final String ERRORS = "errors";

    private Streams() {}

    public static boolean isSystem(String componentOrStream) {
        return componentOrStream.startsWith("__");
    }

    public static boolean carriesData(String stream) {
        return !isSystem(stream) && !stream.equals(END);
    }

    public static boolean carriesData(StreamId id) {
        return !isSystem(id.component()) && carriesData(id.stream());
    }
}
