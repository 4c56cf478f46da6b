package dev.isobar.app.operate.monitor;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.components.probe.protocol.Rejection;
import dev.isobar.model.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** Turns a {@link Snapshot} into the figures shown on cards and wires. */
public final class LiveFigures {
    private static final int TREND_SAMPLES = 40;

    private LiveFigures() {}

    static Figures of(Snapshot snapshot) {
        if (snapshot.live().isEmpty()) {
            return Figures.NONE;
        }
        LiveTopology live = snapshot.live().get();
        LiveNumbers numbers = LiveNumbers.of(live);
        ProbeCaptions captions = new ProbeCaptions(live);
        Function<LiveWire, Figures.OfWire> ofWire = wire -> new Figures.OfWire(
                numbers.starred(wire.bundled()).count(wire.count()),
                numbers.starred(wire.bundled()).rate(wire.rate()),
                wire.rate().orElse(0),
                captions.of(wire));
        return new Figures(
                live.components().stream()
                        .collect(toMap(
                                LiveComponent::id,
                                component -> card(
                                        component, live.verdict(), numbers.bundled(component.bundled()), captions))),
                live.wires().stream().collect(toMap(LiveFigures::idOf, ofWire)),
                snapshot.failure().isPresent() || live.verdict().cause() == Verdict.Cause.STALE);
    }

    public static Wire.Id idOf(LiveWire live) {
        StreamId from = live.wire().from();
        return new Wire.Id(from.component(), from.stream(), live.wire().to());
    }

    private static Figures.OfCard card(
            LiveComponent component, Verdict verdict, LiveNumbers numbers, ProbeCaptions captions) {
        ComponentReading reading = component.reading();
        List<LiveComponent.Sample> recent = component.recent();
        Optional<Verdict> blame = Optional.of(verdict)
                .filter(any ->
                        verdict.state().isTrouble() && verdict.component().equals(Optional.of(component.id())));
        return new Figures.OfCard(
                count(reading, numbers),
                numbers.rate(component.rates().throughput()),
                numbers.latency(component),
                component.rates().load(),
                trend(recent),
                trouble(reading.rejected(), reading.counts().failed(), numbers),
                blame.map(Verdict::reason)
                        .or(() -> reading.lastError()
                                .map(error ->
                                        error.rejection().map(Rejection::reason).orElse(error.headline()))),
                blame.map(found -> new Figures.Activity(Figures.Activity.Kind.BLAMED, fault(found.cause())))
                        .or(() -> captions.of(component)),
                captions.progress(component.id()).lines());
    }

    /** Since the last gap or change between records and bundles, which a sparkline cannot show. */
    private static List<Double> trend(List<LiveComponent.Sample> recent) {
        List<Double> trend = new ArrayList<>();
        boolean bundled = false;
        for (LiveComponent.Sample sample : recent.subList(Math.max(0, recent.size() - TREND_SAMPLES), recent.size())) {
            if (sample.rates().bundled() != bundled) {
                trend.clear();
            }
            bundled = sample.rates().bundled();
            sample.rates().throughput().ifPresentOrElse(trend::add, trend::clear);
        }
        return List.copyOf(trend);
    }

    private static String fault(Verdict.Cause cause) {
        return switch (cause) {
            case CRASH_LOOP -> "keeps crashing";
            case WORKER_DOWN -> "crashed";
            case SINK_STALLED -> "stalled";
            default -> cause.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        };
    }

    private static String count(ComponentReading reading, LiveNumbers numbers) {
        Counts counts = reading.counts();
        if (numbers.countedByChain().contains(reading.id())) {
            return numbers.starred(numbers.bundled()).count(counts.executed()) + " in chain";
        }
        if (numbers.bundled()) {
            // A card has no room for both the unit and the verb.
            return numbers.count(reading.kind() == ComponentKind.BOLT ? counts.executed() : counts.acked());
        }
        if (reading.kind() == ComponentKind.BOLT) {
            return numbers.count(counts.executed()) + " executed";
        }
        return numbers.tracksAcks()
                ? numbers.count(counts.acked()) + " acked"
                : numbers.count(counts.emitted()) + " emitted";
    }

    static String trouble(OptionalLong rejected, OptionalLong failed, LiveNumbers numbers) {
        List<String> parts = new ArrayList<>();
        if (rejected.orElse(0) > 0) {
            parts.add(numbers.rejected(rejected) + " rejected");
        }
        if (failed.orElse(0) > 0) {
            parts.add(numbers.count(failed) + " failed");
        }
        return String.join(" · ", parts);
    }
}
