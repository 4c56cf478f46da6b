package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one worker has kept of one record's trace. With no visits, it says that the worker has nothing.
 *
 * @param trace differs from the id that was asked for if that was a dead letter's
 * @param results the sampled results of the windows that the record went into
 * @param cut whether visits were left out
 */
public record TraceReport(long trace, List<Visit> visits, List<Result> results, boolean cut) {
    private static final int VERSION = 1;

    /** What a card did with a tuple. */
    public enum Outcome {
        /** The card has not finished with it. */
        PENDING,
        /** A source read the record. */
        READ,
        /** A window or a timer made the record. */
        MADE,
        EMITTED,
        /** A step without state emitted nothing for it. */
        FILTERED,
        /** A keyed step or a Storm bolt took it, and emitted nothing for it. */
        CONSUMED,
        /** It went into a window, a join or the rows that wait for a watermark. */
        HELD,
        WRITTEN,
        /** A sink had written it before, or has a newer update of its key. */
        SKIPPED,
        /** A checkpointed step knew it for a replay, and repeated its first output. */
        REPLAYED,
        /** It will come again. */
        FAILED,
        REJECTED
    }

    /**
     * One tuple of the record at one card.
     *
     * @param input absent at the card where the record starts
     * @param origin where the record was read
     * @param atMicros by the worker's clock
     * @param nanos how long the card had it; absent if that was not measured
     * @param note the reason for a rejection, or what holds the tuple
     */
    public record Visit(
            String card,
            @MayBeMissing @Nullable Input input,
            String origin,
            long atMicros,
            @MayBeMissing @Nullable Long nanos,
            List<Output> outputs,
            Outcome outcome,
            String note) {}

    /** A tuple, and the drawn wire on which it came. */
    public record Input(String from, String stream, SampledRow row) {}

    /** How many tuples a visit gave on one stream, and the first few of them. */
    public record Output(String stream, int count, List<SampledRow> rows) {}

    /** A record that a card made from the window in which this record was. */
    public record Result(String card, long trace, List<Output> outputs) {}

    /** Throws {@link NewerFormatException} for a report in a newer format. */
    public static TraceReport parse(String json) throws IOException {
        return RecordJson.read(json, TraceReport.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
