package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.TapReport;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/** A tap's newest samples, up to a number and a size. Its tap's lock guards it. */
final class TapSamples {
    /** Leaves two of these under the probe's limit for a file, even if each character is escaped. */
    private static final int MOST_CHARS = 300_000;

    private static final int CHARS_AROUND_A_VALUE = 20;

    private final int most;
    private final Deque<TapReport.Sample> samples = new ArrayDeque<>();
    private int chars;

    TapSamples(int most) {
        this.most = most;
    }

    void add(TapReport.Sample sample) {
        samples.addLast(sample);
        chars += charsOf(sample);
        while (samples.size() > most || chars > MOST_CHARS) {
            chars -= charsOf(samples.removeFirst());
        }
    }

    void dropNewestUntraced() {
        for (Iterator<TapReport.Sample> newest = samples.descendingIterator(); newest.hasNext(); ) {
            TapReport.Sample sample = newest.next();
            if (sample.trace() == null) {
                newest.remove();
                chars -= charsOf(sample);
                return;
            }
        }
    }

    void clear() {
        samples.clear();
        chars = 0;
    }

    /** Oldest first. */
    List<TapReport.Sample> list() {
        return List.copyOf(samples);
    }

    private static int charsOf(TapReport.Sample sample) {
        return sample.values().stream()
                .mapToInt(value -> CHARS_AROUND_A_VALUE + value.text().length())
                .sum();
    }
}
