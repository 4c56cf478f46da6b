package dev.isobar.components.probe.protocol;

import java.util.Optional;

/** The streams, the hidden field and the spouts that Isobar adds to a topology. */
public final class StreamNames {
    /** Starts the name of every control stream: a stream that carries Isobar's own signals and no user data. */
    private static final String CONTROL = "isobar-";

    /** Carries one tuple from each task to the bolts downstream, once the task's finite input is done. */
    public static final String END_OF_INPUT = CONTROL + "end-of-input";

    /**
     * Carries one tuple from each spout task that has ended and whose results are all written. No bolt subscribes: the
     * IDE reads the stream's count. Every hosted component declares it, so it also tells them from other components.
     */
    public static final String DONE = CONTROL + "end";

    /** Carries each task's progress marks: its acked prefixes and its watermark. */
    public static final String MARKS = CONTROL + "marks";

    /** Carries watermarks between the tasks of one step. */
    public static final String WATERMARKS = CONTROL + "watermarks";

    /** Carries the periodic tuples of {@link #PULSE_SPOUT}, which drive windows and timers. */
    public static final String PULSE = CONTROL + "pulse";

    /** Carries each dead letter that is re-driven, from {@link #REDRIVE_SPOUT} directly to one task. */
    public static final String REDRIVE = CONTROL + "redrive";

    /** Carries the record id of each dead letter that can be re-driven, to the checkpointed cards downstream. */
    public static final String LETTERS = CONTROL + "letters";

    /** Carries an empty tuple for each dead letter of a user's Storm bolt, whose own streams may include "errors". */
    public static final String REJECTED = CONTROL + "rejected";

    /** Carries each rejected record. It is emitted on even when nothing subscribes, so that Storm counts them. */
    public static final String ERRORS = "errors";

    /** Followed by the name of a stream of records, names the direct stream that carries bundles of them under load. */
    private static final String BUNDLES = CONTROL + "bundles-";

    public static final String PULSE_SPOUT = "$isobar-pulse";

    public static final String REDRIVE_SPOUT = "$isobar-redrive";

    /** The last field of a hosted component's tuples, which holds the record id. No user's field can have this name. */
    public static final String ORIGIN_FIELD = "@origin";

    private StreamNames() {}

    /** A stream of a step that is fused into another step's bolt. A step's id may have an @; a stream's name may not. */
    public record Fused(String step, String stream) {
        /** The name under which the bolt declares the stream: {@code stream@step}. */
        public String inStorm() {
            return stream + "@" + step;
        }

        /** Empty for a name with no @. A foreign topology may use an @ too, so the caller must rule that out. */
        public static Optional<Fused> parse(String inStorm) {
            int at = inStorm.indexOf('@');
            return at < 0
                    ? Optional.empty()
                    : Optional.of(new Fused(inStorm.substring(at + 1), inStorm.substring(0, at)));
        }
    }

    public static String bundlesOf(String stream) {
        return BUNDLES + stream;
    }

    /** For a stream of bundles, the stream of the records in them. */
    public static Optional<String> bundledIn(String stream) {
        return stream.startsWith(BUNDLES) ? Optional.of(stream.substring(BUNDLES.length())) : Optional.empty();
    }

    /** False for Storm's system streams and Isobar's control streams. */
    public static boolean carriesData(String stream) {
        return !stream.startsWith("__") && !stream.startsWith(CONTROL);
    }
}
