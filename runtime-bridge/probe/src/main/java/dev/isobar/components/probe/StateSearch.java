package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.StateReport;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Gathers what one task holds for the key that was asked for. */
public final class StateSearch {
    /** The time of an entry that has not changed since the task restored it. */
    public static final long UNCHANGED = 0;

    private static final int MOST_ENTRIES = 200;

    /** Leaves a worker's report under the probe's limit for a file, even if each character is escaped. */
    private static final int MOST_CHARS = 200_000;

    private final List<String> keyFields;
    private final Predicate<List<String>> matcher;
    final List<StateReport.Entry> entries = new ArrayList<>();
    long leftOut;
    private int chars;

    StateSearch(List<String> keyFields, Predicate<List<String>> matcher) {
        this.keyFields = keyFields;
        this.matcher = matcher;
    }

    public boolean isFor(List<?> key) {
        return matcher.test(key.stream().map(SampleText::of).toList());
    }

    public void found(List<?> key, String what, List<String> fields, List<?> values, long changedMs) {
        if (entries.size() == MOST_ENTRIES || chars > MOST_CHARS) {
            leftOut++;
            return;
        }
        StateReport.Entry entry = new StateReport.Entry(
                new FrozenRow(key).named(keyFields),
                what,
                new FrozenRow(values).named(fields),
                changedMs == UNCHANGED ? null : Long.valueOf(changedMs));
        chars += entry.key().chars() + entry.values().chars();
        entries.add(entry);
    }
}
