package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last few tuples that one worker sampled from one wire, oldest first.
 *
 * @param launch Storm's id of the worker process, which is new at each start
 * @param secret goes into the digest of a {@link TapSearch}. It is random, and lasts until the tap stops. Absent in a jar
 *     whose taps cannot search
 * @param searches the ids of the searches that are on
 * @param matches the last few tuples that searches have found. They are numbered along with the others
 */
public record TapReport(
        String launch,
        List<String> fields,
        List<Sample> tuples,
        @MayBeMissing @Nullable String secret,
        @MayBeMissing @Nullable List<String> searches,
        @MayBeMissing @Nullable List<Sample> matches) {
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
