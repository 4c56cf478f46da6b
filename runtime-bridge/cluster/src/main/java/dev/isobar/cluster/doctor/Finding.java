package dev.isobar.cluster.doctor;

import java.util.Optional;
import java.util.OptionalInt;

/**
 * One thing that is wrong.
 *
 * @param component absent where it is about the workers, and no component is to blame
 * @param evidence one sentence that says what is wrong, with the numbers that show it
 * @param executors how many a bottleneck needs, where more would help
 */
public record Finding(Kind kind, Optional<String> component, String evidence, String advice, OptionalInt executors) {
    /** What can be wrong. */
    public enum Kind {
        UNSCHEDULED("No slot"),
        MEMORY("Memory"),
        CRASH_LOOP("Crash loop"),
        WORKER_DOWN("Worker down"),
        POISON_RECORD("Poison record"),
        STALLED_SINK("Stalled sink"),
        FULL_STATE("Full state"),
        TIMEOUTS("Timeouts"),
        NO_ACKS("No acks"),
        HELD_WATERMARK("Held watermark"),
        STUCK_SPLIT("Stuck split"),
        SOURCE_DOWN("Source down"),
        TICKS("Ticks"),
        SKEW("Skew"),
        BOTTLENECK("Bottleneck"),
        ERRORS("Errors"),
        THROTTLING("Throttled"),
        GROWING_LAG("Growing lag");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }
    }

    Finding(Kind kind, String component, String evidence, String advice) {
        this(kind, Optional.of(component), evidence, advice, OptionalInt.empty());
    }

    static Finding ofWorkers(Kind kind, String evidence, String advice) {
        return new Finding(kind, Optional.empty(), evidence, advice, OptionalInt.empty());
    }
}
