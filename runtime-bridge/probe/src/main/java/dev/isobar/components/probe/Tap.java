package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TapReport;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The last few sampled tuples of one wire in one worker. It prefers the tuples of traced records, which can be followed. */
final class Tap {
    private static final int PER_SECOND = 25;
    private static final int KEPT = 50;

    final String id;
    private final List<String> fields;
    private final Traces traces;
    private final Deque<TapReport.Sample> tuples = new ArrayDeque<>();
    private long taken;
    private volatile boolean sampling;

    // How many more traced tuples, and how many more of any kind, this second has room for. Read without the lock: a
    // stale value loses at most a sample.
    private int tracedQuota;
    private int quota;

    Tap(String id, List<String> fields, Traces traces) {
        this.id = id;
        this.fields = FrozenRow.shown(fields);
        this.traces = traces;
        renew(false);
    }

    boolean isSampling() {
        return sampling;
    }

    /** Call once a second. A tap that is switched off drops its samples. */
    synchronized void renew(boolean askedFor) {
        sampling = askedFor || traces.alwaysSampling;
        quota = sampling ? PER_SECOND : 0;
        tracedQuota = quota;
        if (!sampling) {
            tuples.clear();
        }
    }

    /** Takes a tuple as Storm has it. Returns whether it was sampled. */
    boolean offer(List<?> values) {
        return tracedQuota != 0
                && offer(
                        values,
                        !values.isEmpty() && values.get(values.size() - 1) instanceof TracedId last ? last : null);
    }

    boolean offer(List<?> values, @Nullable TracedId record) {
        long trace = tracedQuota == 0 || record == null ? 0 : record.trace();
        if (quota == 0 && trace == 0) {
            return false;
        }
        keep(new FrozenRow(values).named(fields), record == null ? null : record.toString(), trace);
        if (trace != 0) {
            traces.tapped(trace);
        }
        return true;
    }

    private synchronized void keep(SampledRow row, @Nullable String origin, long trace) {
        if (quota > 0) {
            quota--;
        } else if (trace == 0 || tracedQuota == 0) {
            return;
        } else {
            dropNewestUntraced();
        }
        tracedQuota -= trace == 0 ? 0 : 1;
        tuples.addLast(new TapReport.Sample(
                ++taken,
                System.currentTimeMillis(),
                row.values(),
                row.cut(),
                origin,
                trace == 0 ? null : Long.valueOf(trace)));
        if (tuples.size() > KEPT) {
            tuples.removeFirst();
        }
    }

    private void dropNewestUntraced() {
        for (Iterator<TapReport.Sample> newest = tuples.descendingIterator(); newest.hasNext(); ) {
            if (newest.next().trace() == null) {
                newest.remove();
                return;
            }
        }
    }

    synchronized TapReport snapshot(String launch) {
        return new TapReport(launch, fields, List.copyOf(tuples));
    }
}
