package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Lookup;
import dev.isobar.api.Secrets;
import dev.isobar.api.Step;
import dev.isobar.components.probe.ExecutorMeter;
import dev.isobar.components.probe.LatencySampler;
import dev.isobar.components.probe.Probe;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into one bolt task. Used by one thread at a time. */
final class Chain {
    /** Stands for the first step, whose id is not known until Storm prepares the bolt. No card has this id. */
    static final String FIRST = "";

    /** A source has up to 125 bundles under way. If each takes this share of the timeout, the last is in danger. */
    private static final int OVERDUE_PER_TIMEOUT = 400;

    private static final int RECORDS_PER_LOOK_AT_THE_CLOCK = 16;

    /** A fused step, and the earlier step and stream that feed it. */
    record Link(String from, String stream, String id, Step step) implements Serializable {}

    private final OutputCollector collector;
    private final EndSignals ends;
    private final Inputs inputs;
    private final Secrets secrets;
    private final Map<HostedCard, FailedAttempts> failing = new HashMap<>();
    private final @Nullable LatencySampler sampler;
    private final ChainStep first;
    private final List<ChainStep> steps = new ArrayList<>();
    private final Environment environment;
    private final long overdueNanos;
    private boolean loaded;

    /** How many records of the current tuple are done. A further call for that tuple goes on from there. */
    private int taken;

    Chain(TopologyContext context, OutputCollector collector, Secrets secrets, Step step, List<Link> fused) {
        this.collector = collector;
        this.ends = new EndSignals(context);
        this.inputs = new Inputs(context);
        this.secrets = secrets;
        this.environment = Environment.of(context);
        this.overdueNanos = TimeUnit.SECONDS.toNanos(context.maxTopologyMessageTimeout()) / OVERDUE_PER_TIMEOUT;
        Optional<ExecutorMeter> probe = Probe.of(context).filter(unused -> !fused.isEmpty());
        this.sampler = probe.isPresent() ? new LatencySampler() : null;
        this.first = new ChainStep(
                HostedCard.of(context),
                collector,
                step,
                probe.map(meter -> meter.firstStep(context.getThisComponentId()))
                        .orElse(null));
        steps.add(first);
        Map<String, ChainStep> byId = new HashMap<>(Map.of(FIRST, first, context.getThisComponentId(), first));
        for (Link link : fused) {
            ChainStep from = requireNonNull(byId.get(link.from()), link.from());
            ChainStep chainStep = new ChainStep(
                    new HostedCard(context, link.id()),
                    collector,
                    link.step(),
                    probe.map(meter -> meter.fusedStep(
                                    link.id(), from.card().id(), link.stream(), from.fields(link.stream())))
                            .orElse(null));
            from.feed(link.stream(), chainStep);
            byId.put(link.id(), chainStep);
            steps.add(chainStep);
        }
        steps.forEach(chainStep -> chainStep.open(secrets));
    }

    boolean isLoaded() {
        return loaded || steps.stream().noneMatch(chainStep -> chainStep.step() instanceof Lookup);
    }

    /** Has each lookup load its file. Can be called again after a failure. */
    void load() throws IOException {
        for (ChainStep chainStep : steps) {
            if (chainStep.step() instanceof Lookup lookup) {
                try {
                    lookup.connect();
                } catch (IOException | RuntimeException e) {
                    throw new HostedCard.Failure(chainStep.card(), e);
                }
            }
        }
        loaded = true;
    }

    /** For a chain that starts with a lookup, which fetches first. */
    void lookUp(Tuple tuple) throws IOException {
        if (!inputs.isRow(tuple)) {
            boolean unused = execute(tuple);
            return;
        }
        TupleRecords records = enter(tuple);
        for (; taken < records.size(); taken++) {
            first.fetch(records.row(taken), records.id(taken));
            if (!take(records)) {
                return;
            }
        }
        ack(tuple);
    }

    /** Returns false if it has stopped at a bundle that is overdue. The next call must then be for the same tuple. */
    boolean execute(Tuple tuple) {
        if (inputs.isRow(tuple)) {
            TupleRecords records = enter(tuple);
            long began = records.size() > 1 ? environment.nanos() : 0;
            while (taken < records.size()) {
                if (!take(records)) {
                    return true;
                }
                taken++;
                if ((taken % RECORDS_PER_LOOK_AT_THE_CLOCK == 0 || (taken == records.size() && taken > 1))
                        && environment.nanos() - began > overdueNanos) {
                    return false;
                }
            }
        } else if (RedrivenTuple.is(tuple)) {
            RedrivenTuple letter = RedrivenTuple.of(tuple);
            try {
                step(letter.card()).retake(tuple, letter.row(), letter.id());
            } catch (HostedCard.Failure outage) {
                fail(tuple, letter.id(), outage);
                return true;
            }
            succeeded(letter.id());
        } else if (Streams.isEnd(tuple)) {
            ends.passOn(tuple, collector);
        }
        ack(tuple);
        return true;
    }

    private TupleRecords enter(Tuple tuple) {
        TupleRecords records = inputs.records(tuple);
        first.enter(records);
        if (records.size() > 1) {
            steps.forEach(ChainStep::renewResults);
        }
        return records;
    }

    /** Takes the next record. Returns false if that has failed the whole tuple. */
    private boolean take(TupleRecords records) {
        records.prefetch(taken);
        RecordId id = records.id(taken);
        first.moveTo(taken);
        try {
            first.take(records.tuple(), records.row(taken), id, sampler == null ? 0 : sampler.next());
        } catch (HostedCard.Failure outage) {
            fail(records.tuple(), id, outage);
            return false;
        }
        succeeded(id);
        return true;
    }

    private void succeeded(RecordId id) {
        if (!failing.isEmpty()) {
            failing.values().forEach(records -> records.succeeded(id));
        }
    }

    private void ack(Tuple tuple) {
        taken = 0;
        for (int i = 0; i < steps.size(); i++) {
            steps.get(i).emitter().flush();
        }
        collector.ack(tuple);
    }

    private void fail(Tuple tuple, RecordId id, HostedCard.Failure outage) {
        taken = 0;
        steps.forEach(chainStep -> chainStep.emitter().discard());
        failing.computeIfAbsent(outage.card(), card -> new FailedAttempts(card, collector, secrets))
                .failed(id, requireNonNull(outage.getCause()));
        collector.fail(tuple);
    }

    private ChainStep step(String card) {
        return steps.stream()
                .filter(chainStep -> chainStep.card().id().equals(card))
                .findFirst()
                .orElseThrow();
    }

    void close() {
        try {
            for (ChainStep chainStep : steps) {
                chainStep.step().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
