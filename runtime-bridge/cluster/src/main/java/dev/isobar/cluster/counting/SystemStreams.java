package dev.isobar.cluster.counting;

import dev.isobar.cluster.reading.StreamId;

/** The streams and components that are no part of the user's data. */
public final class SystemStreams {
    /** Carries one tracked tuple from each task of a finite spout, once all its records are acked. */
    static final String END = "isobar-end";

    /** Carries the records that a component of Isobar's rejects. */
    static final String ERRORS = "errors";

    /** Has one tuple for each record that has become a dead letter at a raw bolt, whose own streams may have any name. */
    static final String REJECTED = "isobar-rejected";

    /** Starts the name of every stream on which Isobar's components signal to one another. */
    private static final String SIGNALS = "isobar-";

    private SystemStreams() {}

    /** Storm's own, or the spout that drives Isobar's windows. */
    public static boolean isSystem(String componentOrStream) {
        return componentOrStream.startsWith("__") || componentOrStream.equals("$isobar-pulse");
    }

    public static boolean carriesData(String stream) {
        return !isSystem(stream) && !stream.startsWith(SIGNALS);
    }

    public static boolean carriesData(StreamId id) {
        return !isSystem(id.component()) && carriesData(id.stream());
    }
}
