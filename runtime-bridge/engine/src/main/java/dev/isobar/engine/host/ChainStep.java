package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Step;
import dev.isobar.components.probe.OutputMeter;
import dev.isobar.components.probe.StepMeter;
import dev.isobar.components.probe.Tracer;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.state.StepResults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step of a {@link Chain}. It passes each result directly to the fused steps, and emits it to Storm for other subscribers. */
final class ChainStep {
    private static final Logger LOG = LoggerFactory.getLogger(ChainStep.class);

    /** One of the step's streams. */
    private record Port(
            String inStorm,
            List<String> fields,
            boolean subscribed,
            List<ChainStep> fused,
            @Nullable OutputMeter meter) {}

    private final HostedCard card;
    private final Step step;
    private final Emitter emitter;
    private final Tracer tracer;
    private final @Nullable StepMeter meter;
    private final Map<String, Port> ports = new HashMap<>();
    private final Port defaultPort;
    private StepResults results = new StepResults();

    /** The step and the stream that feed this one, unless it is the first. */
    private @Nullable String from;

    private String fromStream = "";
    private List<String> inputFields = List.of();

    /** How long a lookup took to fetch what the next row needs, if that is traced. */
    private long fetchNanos;

    // For the first step, the record that the chain is taking.
    private @Nullable TupleRecords entered;
    private int enteredIndex;

    /** The meter is null if the probe is off, or if the step is alone in its bolt, which the probe measures as a whole. */
    ChainStep(HostedCard card, OutputCollector collector, Step step, @Nullable StepMeter meter) {
        this.meter = meter;
        this.card = card;
        this.step = step;
        this.emitter = new Emitter(card, collector);
        this.tracer = Tracer.of(card.context(), card.id());
        Streams.of(step)
                .forEach((stream, fields) -> ports.put(
                        stream,
                        new Port(
                                card.stream(stream),
                                fields,
                                card.hasSubscribers(stream),
                                new ArrayList<>(),
                                meter == null ? null : meter.output(stream))));
        this.defaultPort = requireNonNull(ports.get(Step.DEFAULT_STREAM));
    }

    HostedCard card() {
        return card;
    }

    Step step() {
        return step;
    }

    Emitter emitter() {
        return emitter;
    }

    /** For the first step: the records that the chain takes next. */
    void enter(TupleRecords records) {
        entered = records;
    }

    void moveTo(int index) {
        enteredIndex = index;
    }

    /** Call before each bundle. */
    void renewResults() {
        results = new StepResults();
    }

    /** Only for a lookup. */
    void fetch(Row row, RecordId id) throws IOException {
        long began = id.trace() == 0 ? 0 : System.nanoTime();
        ((Lookup) step).fetch(row);
        fetchNanos = id.trace() == 0 ? 0 : System.nanoTime() - began;
    }

    List<String> fields(String stream) {
        return port(stream).fields();
    }

    void feed(String stream, ChainStep next) {
        port(stream).fused().add(next);
        next.from = card.id();
        next.fromStream = stream;
        next.inputFields = fields(stream);
    }

    void open(Secrets secrets) {
        if (card.isFused()) {
            card.logAsCard(() -> LOG.info(
                    "Preparing step {}, fused into {}",
                    card.id(),
                    card.context().getThisComponentId()));
        }
        try {
            step.open(Tasks.of(card, secrets, card.context().getStormId()));
        } catch (IOException e) {
            throw card.withStepMarker(new UncheckedIOException(e.getMessage(), e));
        }
    }

    /**
     * Applies the step to a row, and passes the results on.
     *
     * @param anchor the tuple that entered the bolt, to which all output is anchored
     * @param weight how many rows this one stands for as a latency sample, or 0 if it is not timed
     * @return for a record that is not sampled, the trace of a rejection here or in a later step; otherwise 0
     */
    long take(Tuple anchor, Row row, RecordId id, int weight) throws HostedCard.Failure {
        if (meter != null) {
            meter.took(row.values(), id);
        }
        Visit visit = id.trace() == 0 ? Visit.NONE : visit(id.trace(), row, id);
        long start = weight > 0 ? System.nanoTime() : 0;
        Throwable failure = apply(row);
        if (meter != null && weight > 0) {
            meter.timed(anchor, System.nanoTime() - start, weight);
        }
        if (id.trace() != 0) {
            end(visit, failure);
        }
        if (failure != null) {
            int copies = reject(anchor, row, id, failure);
            if (meter != null) {
                meter.output(StreamNames.ERRORS).emitted(copies);
            }
            return id.trace() == 0 && tracer.samples() ? traceAfterwards(id.hash(), row, id, failure) : 0;
        }
        long rejected = 0;
        for (int i = 0; i < results.size(); i++) {
            long trace = pass(anchor, port(results.stream(i)), results.values(i), id.child(i, results.size()), weight);
            rejected = trace == 0 ? rejected : traceAfterwards(trace, row, id, null);
        }
        return rejected;
    }

    /** Takes a dead letter of this fused step, whose row may have the fields of an earlier build. */
    void retake(Tuple anchor, Row kept, RecordId id) throws HostedCard.Failure {
        Optional<String> misfit = RedrivenTuple.misfit(kept, inputFields);
        if (misfit.isPresent()) {
            reject(anchor, kept, id, new BadValueException(misfit.get()));
        } else {
            take(anchor, new Row(inputFields, kept.select(inputFields)), id, 0);
        }
    }

    private Visit visit(long trace, Row row, RecordId id) {
        return from == null
                ? tracer.visit(trace, id, requireNonNull(entered).alone(enteredIndex), fetchNanos)
                : tracer.visit(trace, id, from, fromStream, row.fields(), row.values());
    }

    private void end(Visit visit, @Nullable Throwable failure) {
        if (failure == null) {
            visit.end(results.size() == 0 ? Outcome.FILTERED : Outcome.EMITTED, "");
            for (int i = 0; i < results.size(); i++) {
                visit.emitted(results.stream(i), results.values(i));
            }
        } else if (Outages.isOutage(failure)) {
            visit.end(Outcome.FAILED, "");
        } else {
            visit.end(Outcome.REJECTED, BadValueException.reason(failure));
        }
    }

    /** The rows that led to a rejection are still at hand in this chain, even if the record was not sampled. */
    private long traceAfterwards(long trace, Row row, RecordId id, @Nullable Throwable failure) {
        Visit visit = visit(trace, row, id);
        end(visit, failure);
        visit.forgetDuration();
        if (failure != null) {
            tracer.rejected(trace, id);
        }
        return trace;
    }

    private int reject(Tuple anchor, Row row, RecordId id, Throwable failure) throws HostedCard.Failure {
        if (Outages.isOutage(failure)) {
            throw new HostedCard.Failure(card, failure);
        }
        try {
            return emitter.reject(anchor, row, id, failure);
        } catch (IOException e) {
            throw new HostedCard.Failure(card, e);
        }
    }

    private @Nullable Throwable apply(Row row) {
        results.clear();
        try {
            step.apply(row, results);
            for (int i = 0; i < results.size(); i++) {
                Port unused = port(results.stream(i));
            }
            return null;
        } catch (Exception | StackOverflowError e) {
            return e;
        }
    }

    private long pass(Tuple anchor, Port port, List<?> values, RecordId id, int weight) throws HostedCard.Failure {
        int copies = port.fused().size();
        long rejected = 0;
        for (int i = 0; i < copies; i++) {
            long trace = port.fused().get(i).take(anchor, new Row(port.fields(), values), id, weight);
            rejected = trace == 0 ? rejected : trace;
        }
        // Emit on an unwired stream too, so that Storm counts it.
        if (port.subscribed() || copies == 0) {
            copies += emitter.emit(anchor, port.inStorm(), values, id);
        }
        if (port.meter() != null) {
            port.meter().emitted(copies);
        }
        return rejected;
    }

    private Port port(String stream) {
        return stream.equals(Step.DEFAULT_STREAM) ? defaultPort : requireNonNull(ports.get(stream), stream);
    }
}
