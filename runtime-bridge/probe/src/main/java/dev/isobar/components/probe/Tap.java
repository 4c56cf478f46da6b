package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TapReport;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** The last few sampled tuples of one wire in one worker. */
final class Tap {
    private static final int PER_SECOND = 25;
    private static final int KEPT = 50;
    private static final int MOST_FIELDS = 100;
    private static final int MOST_CHARS = 4_000;

    final String id;

    private final List<String> fields;
    private final boolean alwaysSampling;
    private final Deque<TapReport.Sample> tuples = new ArrayDeque<>();
    private long taken;
    private volatile boolean sampling;

    /** How many more tuples may be sampled this second. Read without the lock: a stale value loses at most a sample. */
    private int quota;

    Tap(String id, List<String> fields, boolean alwaysSampling) {
        this.id = id;
        this.fields = fields.stream()
                .takeWhile(field -> !field.equals(StreamNames.ORIGIN_FIELD))
                .limit(MOST_FIELDS)
                .toList();
        this.alwaysSampling = alwaysSampling;
        renew(false);
    }

    boolean isSampling() {
        return sampling;
    }

    /** Call once a second. A tap that is switched off drops its samples. */
    synchronized void renew(boolean askedFor) {
        sampling = askedFor || alwaysSampling;
        quota = sampling ? PER_SECOND : 0;
        if (!sampling) {
            tuples.clear();
        }
    }

    /** Returns whether the tuple was sampled. */
    boolean offer(List<?> values) {
        if (quota == 0) {
            return false;
        }
        List<TapReport.Value> cells = new ArrayList<>();
        int charsLeft = MOST_CHARS;
        boolean cut = false;
        for (int i = 0; i < Math.min(fields.size(), values.size()); i++) {
            String text = SampleText.of(values.get(i));
            int most = Math.max(charsLeft, 40);
            cut |= text.length() > most;
            charsLeft -= Math.min(charsLeft, text.length());
            cells.add(new TapReport.Value(
                    SampleText.type(values.get(i)), text.length() > most ? text.substring(0, most) + "…" : text));
        }
        keep(cells, cut);
        return true;
    }

    private synchronized void keep(List<TapReport.Value> cells, boolean cut) {
        int left = quota;
        if (left > 0) {
            quota = left - 1;
            tuples.addLast(new TapReport.Sample(++taken, System.currentTimeMillis(), cells, cut));
            if (tuples.size() > KEPT) {
                tuples.removeFirst();
            }
        }
    }

    synchronized TapReport snapshot(String launch) {
        return new TapReport(launch, fields, List.copyOf(tuples));
    }
}
