package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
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
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The steps that are fused into one bolt task. Used by one thread at a time. */
final class Chain {
    /** Stands for the first step, whose id is not known until Storm prepares the bolt. No card has this id. */
    static final String FIRST = "";

    /** A fused step, and the earlier step and stream that feed it. */
    record Link(String from, String stream, String id, Step step) implements Serializable {}

    private final OutputCollector collector;
    private final EndSignals ends;
    private final Inputs inputs;
    private final Secrets secrets;
    private final Map<HostedCard, SparseErrors> outages = new HashMap<>();
    private final Map<HostedCard, FailingRecords> failing = new HashMap<>();
    private final @Nullable LatencySampler sampler;
    private final ChainStep first;
    private final List<ChainStep> steps = new ArrayList<>();

    Chain(TopologyContext context, OutputCollector collector, Secrets secrets, Step step, List<Link> fused) {
        this.collector = collector;
        this.ends = new EndSignals(context);
        this.inputs = new Inputs(context);
        this.secrets = secrets;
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

    boolean hasLookups() {
        return steps.stream().anyMatch(chainStep -> chainStep.step() instanceof Lookup);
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
    }

    /**
     * For a chain that starts with a lookup, which fetches first. A replay whose record has a dead letter stays rejected,
     * whatever the answer would be now: if it passed, a re-drive would add it a second time.
     */
    void lookUp(Tuple tuple) throws IOException {
        if (inputs.isRow(tuple)) {
            RecordId id = inputs.id(tuple);
            if (first.hasLetter(id)) {
                collector.ack(tuple);
                return;
            }
            first.fetch(inputs.row(tuple), id);
        }
        execute(tuple);
    }

    void execute(Tuple tuple) {
        boolean isRow = inputs.isRow(tuple);
        if (isRow || RedrivenTuple.is(tuple)) {
            RedrivenTuple letter = isRow ? null : RedrivenTuple.of(tuple);
            RecordId id = letter == null ? inputs.id(tuple) : letter.id();
            try {
                if (letter == null) {
                    first.take(tuple, inputs.row(tuple), id, sampler == null ? 0 : sampler.next());
                } else {
                    step(letter.card()).retake(tuple, letter.row(), id);
                }
            } catch (HostedCard.Failure outage) {
                outages.computeIfAbsent(
                                outage.card(),
                                card -> new SparseErrors(card, collector, Environment.of(card.context())))
                        .report(() -> secrets.conceal(requireNonNull(outage.getCause())));
                failing.computeIfAbsent(outage.card(), card -> FailingRecords.of(card.context(), card.id()))
                        .failed(id, () -> secrets.conceal(BadValueException.reason(requireNonNull(outage.getCause()))));
                collector.fail(tuple);
                return;
            }
            if (!failing.isEmpty()) {
                failing.values().forEach(records -> records.succeeded(id));
            }
        } else if (Streams.isEnd(tuple)) {
            ends.passOn(tuple, collector);
        }
        collector.ack(tuple);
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
