package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last few tuples that one worker sampled from one wire, oldest first.
 *
 * @param launch Storm's id of the worker process, which is new at each start
 */
public record TapReport(String launch, List<String> fields, List<Sample> tuples) {
    private static final int VERSION = 1;

    /**
     * One tuple.
     *
     * @param number counts from 1 in each launch, so that a reader can skip the samples that it already has
     * @param cut whether a value was truncated
     * @param origin where its record was read; absent for a tuple with no record id
     * @param trace absent if its record was not sampled
     */
    public record Sample(
            long number,
            long atMs,
            List<Value> values,
            boolean cut,
            @MayBeMissing @Nullable String origin,
            @MayBeMissing @Nullable Long trace) {}

    /** The type is its name in a topology file, {@code null}, or else the value's class. */
    public record Value(String type, String text) {}

    /** Throws {@link NewerFormatException} for a report in a newer format. */
    public static TapReport parse(String json) throws IOException {
        return RecordJson.read(json, TapReport.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
