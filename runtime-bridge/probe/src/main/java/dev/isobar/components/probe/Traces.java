package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.TraceReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The traces that one worker has in memory. None reaches the disk until the IDE asks for that one. */
final class Traces {
    /** Time to pick a tuple after sampling has stopped. */
    static final Duration KEPT_AFTER_SAMPLING = Duration.ofMinutes(5);

    private static final long MOST_BYTES = 32 << 20;
    private static final int HEAP_SHARE = 24;
    private static final int MOST_VISITS = 200;
    private static final int MOST_RESULTS = 20;

    /** Leaves a report under the probe's limit for a file, even if each character is escaped. */
    private static final int MOST_REPORT_CHARS = 300_000;

    /** The visits of one record in this worker. */
    static final class Trace {
        final long id;
        private final List<Visit> visits = new ArrayList<>(4);
        private final List<Long> letters = new ArrayList<>(0);
        private long bytes;
        private boolean cut;
        private @Nullable Pool pool;

        private Trace(long id) {
            this.id = id;
        }
    }

    /** Drops its oldest traces when it is full. */
    private final class Pool {
        private final Set<Trace> traces = new LinkedHashSet<>();
        private final long budget;
        private long bytes;

        Pool(long budget) {
            this.budget = budget;
        }

        void take(Trace trace) {
            if (trace.pool != null) {
                trace.pool.traces.remove(trace);
                trace.pool.bytes -= trace.bytes;
            }
            trace.pool = this;
            traces.add(trace);
            grow(trace.bytes);
        }

        void grow(long more) {
            bytes += more;
            // A tapped trace that makes way may still be searched for, like any other.
            while (equals(tapped) && bytes > budget && !traces.isEmpty()) {
                recent.take(traces.iterator().next());
            }
            shrinkTo(budget);
        }

        void shrinkTo(long most) {
            while (bytes > most && !traces.isEmpty()) {
                Trace oldest = traces.iterator().next();
                traces.remove(oldest);
                bytes -= oldest.bytes;
                oldest.pool = null;
                oldest.visits.clear();
                byId.remove(oldest.id);
                oldest.letters.forEach(byLetter::remove);
            }
        }
    }

    final boolean alwaysSampling;
    private final List<Tracer> tracers = new CopyOnWriteArrayList<>();
    private final Map<Long, Trace> byId = new HashMap<>();
    private final Map<Long, Trace> byLetter = new HashMap<>();

    // The records that a user can pick have pools of their own, so that the many others do not push them out.
    private final Pool recent;
    private final Pool tapped;
    private final Pool rejected;
    private long sampledAt = System.nanoTime() - KEPT_AFTER_SAMPLING.toNanos();

    Traces(boolean alwaysSampling) {
        this(alwaysSampling, Math.min(MOST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE));
    }

    Traces(boolean alwaysSampling, long bytes) {
        this.alwaysSampling = alwaysSampling;
        this.recent = new Pool(bytes / 2);
        this.tapped = new Pool(bytes / 4);
        this.rejected = new Pool(bytes / 4);
    }

    void add(Tracer tracer) {
        tracers.add(tracer);
    }

    /** Call once a second. */
    synchronized void renew(boolean askedFor, long nanos) {
        boolean sampling = askedFor || alwaysSampling;
        tracers.forEach(tracer -> tracer.renew(sampling));
        if (sampling) {
            sampledAt = nanos;
        } else if (nanos - sampledAt >= KEPT_AFTER_SAMPLING.toNanos()) {
            List.of(recent, tapped, rejected).forEach(pool -> pool.shrinkTo(-1));
        }
    }

    /** Call after {@link #renew} while a tap searches. What it finds can be followed only if its source has sampled it. */
    void sampleMore() {
        tracers.forEach(Tracer::sampleMore);
    }

    synchronized List<Visit> visits() {
        return byId.values().stream().flatMap(trace -> trace.visits.stream()).toList();
    }

    /** Returns the visit, or {@link Visit#NONE} if the trace has too many. */
    synchronized Visit begin(long id, Visit visit) {
        Trace trace = trace(id);
        if (trace.visits.size() >= MOST_VISITS) {
            trace.cut = true;
            return Visit.NONE;
        }
        trace.visits.add(visit);
        visit.trace = trace;
        grew(visit, visit.bytes());
        return visit;
    }

    private Trace trace(long id) {
        Trace trace = byId.get(id);
        if (trace == null) {
            trace = new Trace(id);
            trace.bytes = 300;
            byId.put(id, trace);
            recent.take(trace);
        }
        return trace;
    }

    synchronized void grew(Visit visit, int bytes) {
        Trace trace = visit.trace;
        if (trace != null && trace.pool != null) {
            trace.bytes += bytes;
            trace.pool.grow(bytes);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void tapped(long id) {
        Trace trace = trace(id);
        if (trace.pool == recent) {
            tapped.take(trace);
        }
    }

    synchronized void rejected(long id, long letter) {
        Trace trace = trace(id);
        if (trace.letters.size() < MOST_VISITS && byLetter.putIfAbsent(letter, trace) == null) {
            trace.letters.add(letter);
        }
        rejected.take(trace);
    }

    /** Takes the id of a trace, or of a rejected tuple. */
    TraceReport report(long id) {
        Trace trace;
        List<Visit> visits;
        boolean cut;
        Map<Visit, Long> results = new LinkedHashMap<>();
        synchronized (this) {
            trace = byLetter.getOrDefault(id, byId.get(id));
            if (trace == null) {
                return new TraceReport(id, List.of(), List.of(), false);
            }
            visits = List.copyOf(trace.visits);
            cut = trace.cut;
            findResults(visits, results);
        }
        int chars = 0;
        List<TraceReport.Visit> shown = new ArrayList<>();
        for (int i = 0; i < visits.size() && chars < MOST_REPORT_CHARS; i++) {
            TraceReport.Visit visit = visits.get(i).report();
            chars += chars(visit.outputs())
                    + (visit.input() == null ? 0 : visit.input().row().chars());
            shown.add(visit);
        }
        List<TraceReport.Result> made = new ArrayList<>();
        results.forEach((result, its) -> {
            TraceReport.Visit visit = result.report();
            made.add(new TraceReport.Result(visit.card(), its, visit.outputs()));
        });
        return new TraceReport(trace.id, shown, made, cut || shown.size() < visits.size());
    }

    private void findResults(List<Visit> visits, Map<Visit, Long> results) {
        List<Visit> held =
                visits.stream().filter(visit -> !visit.spans.isEmpty()).toList();
        if (held.isEmpty()) {
            return;
        }
        for (Pool pool : List.of(rejected, tapped, recent)) {
            for (Trace other : pool.traces) {
                if (results.size() < MOST_RESULTS
                        && !other.visits.isEmpty()
                        && !other.visits.get(0).spans.isEmpty()
                        && held.stream().anyMatch(other.visits.get(0)::isResultOf)) {
                    results.put(other.visits.get(0), other.id);
                }
            }
        }
    }

    private static int chars(List<TraceReport.Output> outputs) {
        return outputs.stream()
                .flatMap(output -> output.rows().stream())
                .mapToInt(SampledRow::chars)
                .sum();
    }
}
