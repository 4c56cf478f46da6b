package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The answers that one worker's tasks have given so far to a {@link StateQuery}. Times are by that worker's clock. */
public record StateReport(String launch, List<Answer> answers) {
    private static final int VERSION = 1;

    /**
     * One task's answer.
     *
     * @param index the task's place among the card's {@code tasks}
     * @param startedMs when the task restored its state
     * @param leftOut how many more entries it holds for the key
     */
    public record Answer(int index, int tasks, long atMs, long startedMs, List<Entry> entries, long leftOut) {}

    /**
     * One thing that is held for a key.
     *
     * @param what says what the values are, such as the figures of a certain window
     * @param changedMs absent if it has not changed since the task started
     */
    public record Entry(
            SampledRow key,
            String what,
            SampledRow values,
            @MayBeMissing @Nullable Long changedMs) {}

    /** Throws {@link NewerFormatException} for a report in a newer format. */
    public static StateReport parse(String json) throws IOException {
        return RecordJson.read(json, StateReport.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
