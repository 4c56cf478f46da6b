package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far one task has got, as its host reports it. Times are durations, so the worker's clock does not matter.
 *
 * @param poison what a record raises that fails at each replay
 * @param outage why a source cannot read
 */
public record TaskProgress(
        List<Split> splits,
        @MayBeMissing @Nullable State state,
        @MayBeMissing @Nullable Sink sink,
        @MayBeMissing @Nullable String poison,
        @MayBeMissing @Nullable String outage) {
    public static final TaskProgress NONE = new TaskProgress(List.of(), null, null, null);

    private static final int MOST_CHARS = 500;

    /**
     * A source's lag in one partition or file.
     *
     * @param id the split's number in record ids, by which a {@link Hold} names it
     * @param inBytes whether the lag counts bytes, and not records
     */
    public record Split(long id, String name, long lag, boolean inBytes, long stuckMs) {
        public Split {
            name = shortened(name);
        }
    }

    /**
     * What a stateful step holds.
     *
     * @param watermark in milliseconds since 1970
     * @param budget the bytes at which the task takes no more records
     */
    public record State(
            @MayBeMissing @Nullable Long watermark,
            @MayBeMissing @Nullable Hold hold,
            long openWindows,
            long keys,
            long bytes,
            long budget,
            boolean full) {}

    /**
     * The input that keeps a window from closing, although later records have arrived.
     *
     * @param split 0 for the input as a whole
     * @param stuckMs how long it has made no progress while it had work to do
     */
    public record Hold(String input, long split, long stuckMs) {}

    /** The rows that a sink has not committed yet, and why its last write failed. */
    public record Sink(
            long waiting,
            long stalledMs,
            @MayBeMissing @Nullable String failure) {
        public Sink {
            failure = failure == null ? null : shortened(failure);
        }
    }

    public TaskProgress {
        poison = poison == null ? null : shortened(poison);
        outage = outage == null ? null : shortened(outage);
    }

    public TaskProgress(List<Split> splits, @Nullable State state, @Nullable Sink sink, @Nullable String poison) {
        this(splits, state, sink, poison, null);
    }

    public static TaskProgress of(List<Split> splits) {
        return new TaskProgress(splits, null, null, null);
    }

    public static TaskProgress of(State state) {
        return new TaskProgress(List.of(), state, null, null);
    }

    public static TaskProgress of(Sink sink) {
        return new TaskProgress(List.of(), null, sink, null);
    }

    public static TaskProgress ofPoison(String reason) {
        return new TaskProgress(List.of(), null, null, reason);
    }

    public static TaskProgress ofOutage(String failure) {
        return new TaskProgress(List.of(), null, null, null, failure);
    }

    private static String shortened(String text) {
        return text.length() <= MOST_CHARS ? text : text.substring(0, MOST_CHARS - 1) + "…";
    }
}
