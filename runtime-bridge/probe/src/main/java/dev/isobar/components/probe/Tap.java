package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TapReport;
import dev.isobar.components.probe.protocol.TapSearch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The last sampled tuples of one wire in one worker, and those that were searched for. It prefers the tuples of traced records,
 * which can be followed.
 */
final class Tap {
    private static final int PER_SECOND = 25;
    private static final int KEPT = 50;

    /** As many are taken at the start, so that all of a short input can be seen. */
    private static final int KEPT_IN_THE_SANDBOX = 1_000;

    private static final int MOST_SEARCHES = 4;

    final String id;
    private final ComponentMeter.Source wire;
    private final String to;
    private final List<String> fields;
    private final Traces traces;
    private final TapSamples tuples;
    private final TapSamples matches = new TapSamples(KEPT);
    private long taken;
    private boolean wasAskedFor;
    private volatile boolean sampling;
    private volatile String secret = UUID.randomUUID().toString();
    private volatile List<TapSearch> searches = List.of();

    // How many more traced tuples, how many more of any kind and how many more matches this second has room for. Read
    // without the lock: a stale value loses at most a sample.
    private int tracedQuota;
    private int quota;
    private int matchQuota;

    Tap(ComponentMeter.Source wire, String to, List<String> fields, Traces traces) {
        this.id = ProbeNames.tapId(wire.component(), wire.stream(), to);
        this.wire = wire;
        this.to = to;
        this.fields = FrozenRow.shown(fields);
        this.traces = traces;
        tuples = new TapSamples(traces.alwaysSampling ? KEPT_IN_THE_SANDBOX : KEPT);
        quota = KEPT_IN_THE_SANDBOX;
        renew(false);
    }

    /** Whether it would take any further tuple in this second. */
    boolean hasQuota() {
        return (tracedQuota | quota | matchQuota) != 0;
    }

    boolean isSampling() {
        return sampling;
    }

    /** Call once a second. A tap that is switched off drops its samples. */
    synchronized void renew(boolean askedFor) {
        sampling = askedFor || traces.alwaysSampling;
        quota = sampling ? Math.max(quota, PER_SECOND) : 0;
        tracedQuota = sampling ? PER_SECOND : 0;
        if (!sampling) {
            tuples.clear();
        }
        if (wasAskedFor && !askedFor) {
            secret = UUID.randomUUID().toString();
            searches = List.of();
            matchQuota = 0;
            matches.clear();
        }
        wasAskedFor = askedFor;
    }

    /** Call once a second while it is asked for, with all of the worker's searches. A new one looks through the traces first. */
    void search(List<TapSearch> all) {
        List<TapSearch> own = all.stream()
                .filter(search -> search.tapId().equals(id))
                .limit(MOST_SEARCHES)
                .toList();
        List<TapSearch> begun =
                own.stream().filter(search -> !searches.contains(search)).toList();
        searches = own;
        matchQuota = own.isEmpty() ? 0 : PER_SECOND;
        if (!begun.isEmpty()) {
            List<Visit.Arrival> found = traces.visits().stream()
                    .flatMap(visit -> visit.arrivalOn(wire, to).stream())
                    .filter(arrival -> isSought(begun, arrival.row().size(), arrival.row()::text))
                    .sorted(Comparator.comparing(Visit.Arrival::at))
                    .toList();
            for (Visit.Arrival arrival : found.subList(Math.max(0, found.size() - PER_SECOND), found.size())) {
                keepMatch(arrival.row().named(fields), arrival.at().toEpochMilli(), arrival.origin(), arrival.trace());
            }
        }
    }

    /** Takes a tuple as Storm has it. Returns whether it was sampled or searched, which takes time. */
    boolean offer(List<?> values) {
        return hasQuota()
                && offer(
                        values,
                        !values.isEmpty() && values.get(values.size() - 1) instanceof TracedId last ? last : null);
    }

    boolean offer(List<?> values, @Nullable TracedId record) {
        if (!hasQuota()) {
            return false;
        }
        long trace = record == null ? 0 : record.trace();
        boolean searching = matchQuota > 0;
        if (searching && isSought(searches, values.size(), field -> SampleText.of(values.get(field)))) {
            matchQuota--;
            keepMatch(new FrozenRow(values).named(fields), System.currentTimeMillis(), record, trace);
            return true;
        }
        if (quota == 0 && (trace == 0 || tracedQuota == 0)) {
            return searching;
        }
        keep(new FrozenRow(values).named(fields), record, trace);
        if (trace != 0) {
            traces.tapped(trace);
        }
        return true;
    }

    private boolean isSought(List<TapSearch> by, int size, IntFunction<String> text) {
        for (TapSearch search : by) {
            List<String> values = new ArrayList<>();
            for (int field : search.fields()) {
                if (field < Math.min(size, fields.size())) {
                    values.add(text.apply(field));
                }
            }
            if (search.matches(secret, values)) {
                return true;
            }
        }
        return false;
    }

    private synchronized void keep(SampledRow row, @Nullable TracedId record, long trace) {
        boolean preferred = trace != 0 && tracedQuota > 0;
        if (quota > 0) {
            quota--;
        } else if (preferred) {
            tuples.dropNewestUntraced();
        } else {
            return;
        }
        tracedQuota -= preferred ? 1 : 0;
        tuples.add(sample(row, System.currentTimeMillis(), record, trace));
    }

    private void keepMatch(SampledRow row, long atMs, @Nullable Object origin, long trace) {
        if (trace != 0) {
            traces.tapped(trace);
        }
        synchronized (this) {
            if (wasAskedFor) {
                matches.add(sample(row, atMs, origin, trace));
            }
        }
    }

    private TapReport.Sample sample(SampledRow row, long atMs, @Nullable Object origin, long trace) {
        return new TapReport.Sample(
                ++taken,
                atMs,
                row.values(),
                row.cut(),
                origin == null ? null : origin.toString(),
                trace == 0 ? null : Long.valueOf(trace));
    }

    synchronized TapReport snapshot(String launch) {
        return new TapReport(
                launch,
                fields,
                tuples.list(),
                secret,
                searches.stream().map(TapSearch::id).toList(),
                matches.list());
    }
}
