package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.StreamNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Traces sampled records at one card in one task. The card where a record starts decides whether it is sampled, and puts that in
 * its id. So all workers agree with no message, and the number of sampled records does not grow with the traffic.
 */
public final class Tracer {
    private static final int PER_SECOND = 50;
    private static final int PER_SECOND_OF_A_SEARCH = 1_000;

    /** In the sandbox, so that any record of a short input can be followed. */
    private static final int AT_THE_START = 50_000;

    private static final int AWAITED_PER_SECOND = 1_000;
    private static final int MOST_AWAITED_KEYS = 10_000;

    final String card;
    private final TopologyContext context;
    private final @Nullable Traces traces;

    /** The keys under which sampled records are held. Their results are sampled too. */
    private final Set<Long> awaitedKeys = new LinkedHashSet<>();

    // The probe's thread renews these, and the task's counts them down with no lock: a race loses or adds a sample.
    private int quota;
    private int awaitedQuota;

    Tracer(TopologyContext context, String card, @Nullable Traces traces) {
        this.context = context;
        this.card = card;
        this.traces = traces;
    }

    /** {@code card} is the task's component, or a step that is fused into it. With the probe off, it notes nothing. */
    public static Tracer of(TopologyContext context, String card) {
        Traces traces =
                Probe.of(context).map(executor -> executor.worker.traces).orElse(null);
        Tracer tracer = new Tracer(context, card, traces);
        if (traces != null) {
            tracer.quota = traces.alwaysSampling ? AT_THE_START : 0;
            traces.add(tracer);
        }
        return tracer;
    }

    public static Tracer of(TopologyContext context) {
        return of(context, context.getThisComponentId());
    }

    void renew(boolean sampling) {
        quota = sampling ? Math.max(quota, PER_SECOND) : 0;
        awaitedQuota = sampling ? AWAITED_PER_SECOND : 0;
    }

    void sampleMore() {
        quota = Math.max(quota, PER_SECOND_OF_A_SEARCH);
    }

    /** Whether to sample the record that starts here. */
    public boolean samples() {
        if (quota <= 0) {
            return false;
        }
        quota--;
        return true;
    }

    /** Whether to sample a result that is made from these places. Call on the thread that calls {@link Visit#held}. */
    public boolean samplesResult(Supplier<List<Span>> madeFrom) {
        if (samples()) {
            return true;
        }
        if (awaitedQuota <= 0
                || awaitedKeys.isEmpty()
                || madeFrom.get().stream().noneMatch(span -> awaitedKeys.contains(span.key()))) {
            return false;
        }
        awaitedQuota--;
        return true;
    }

    void awaitResults(Span place) {
        if (awaitedKeys.add(place.key()) && awaitedKeys.size() > MOST_AWAITED_KEYS) {
            awaitedKeys.remove(awaitedKeys.iterator().next());
        }
    }

    /** For a record that starts here. A source's is made from nothing. */
    public Visit start(TracedId id, List<Span> madeFrom) {
        if (id.trace() == 0 || traces == null) {
            return Visit.NONE;
        }
        Visit visit = new Visit(this, id, null, 0);
        visit.spans = madeFrom;
        return traces.begin(id.trace(), visit);
    }

    /** For a tuple that came through Storm. */
    public Visit visit(TracedId id, Tuple tuple) {
        return id.trace() == 0 ? Visit.NONE : visit(id.trace(), id, tuple, 0);
    }

    /** Files the visit under {@code trace}. The card has had the tuple for {@code spentNanos} already. */
    public Visit visit(long trace, TracedId id, Tuple tuple, long spentNanos) {
        return begin(
                trace,
                id,
                ExecutorMeter.drawn(tuple.getSourceGlobalStreamId(), context),
                tuple.getFields().toList(),
                tuple.getValues(),
                spentNanos);
    }

    /** For a row that came on a fused wire. */
    public Visit visit(long trace, TracedId id, String from, String stream, List<String> fields, List<?> values) {
        return begin(trace, id, new ComponentMeter.Source(from, stream), fields, values, 0);
    }

    private Visit begin(
            long trace, TracedId id, ComponentMeter.Source wire, List<String> fields, List<?> values, long spent) {
        return traces == null
                ? Visit.NONE
                : traces.begin(trace, new Visit(this, id, new Visit.Input(wire, fields, new FrozenRow(values)), spent));
    }

    /** Keeps a trace for longer, and lets it be found by the id of its rejected tuple. */
    public void rejected(long trace, TracedId id) {
        if (trace != 0 && traces != null) {
            traces.rejected(trace, id.hash());
        }
    }

    void grew(Visit visit, int bytes) {
        if (bytes > 0 && traces != null) {
            traces.grew(visit, bytes);
        }
    }

    List<String> fields(String stream) {
        String bolt = context.getThisComponentId();
        String inStorm = card.equals(bolt) ? stream : new StreamNames.Fused(card, stream).inStorm();
        return context.getThisStreams().contains(inStorm)
                ? context.getThisOutputFields(inStorm).toList()
                : List.of();
    }
}
