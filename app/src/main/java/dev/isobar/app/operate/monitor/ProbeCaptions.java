package dev.isobar.app.operate.monitor;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.components.probe.protocol.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes the captions of cards and wires from the probe's report. Without the probe there are none. */
final class ProbeCaptions {
    private static final double BUSY = 0.5;
    private static final double BACK_PRESSURED = 0.3;
    /** The share of its set rate from which a source keeps up, as the doctor has it. */
    private static final double AT_ITS_RATE = 0.95;

    private static final long LONG_QUEUE = 100;

    private record Inflow(int wires, double perSecond) {
        Inflow plus(Inflow other) {
            return new Inflow(wires + other.wires, perSecond + other.perSecond);
        }
    }

    private final LiveTopology live;
    private final Chains chains;
    private final Map<String, Inflow> inflows;
    private final Map<String, Double> setRates = new HashMap<>();

    ProbeCaptions(LiveTopology live) {
        this.live = live;
        chains = Chains.of(live.reading().config());
        for (Plan.Card card : live.reading()
                .config()
                .plan()
                .flatMap(Plan::parse)
                .map(Plan::cards)
                .orElse(List.of())) {
            Optional.ofNullable(card.rate()).ifPresent(rate -> setRates.put(card.id(), rate));
        }
        inflows = live.wires().stream()
                .collect(Collectors.toMap(
                        wire -> wire.wire().to(),
                        wire -> new Inflow(1, wire.rate().orElse(0)),
                        Inflow::plus));
    }

    Optional<Figures.Activity> of(LiveComponent component) {
        double setRate = setRates.getOrDefault(component.id(), Double.POSITIVE_INFINITY);
        boolean atItsRate = component.rates().throughput().orElse(0) >= AT_ITS_RATE * setRate;
        return vitals(component.id()).map(vitals -> activity(vitals, atItsRate));
    }

    ProgressCaption progress(String component) {
        return new ProgressCaption(
                vitals(component).map(ComponentVitals::progress).orElse(ComponentProgress.NONE));
    }

    /** A bolt has one queue for all its wires, so with several each gets its share by rate, as an estimate. A fused wire has none. */
    Optional<Figures.Queue> of(LiveWire wire) {
        Inflow all = inflows.getOrDefault(wire.wire().to(), new Inflow(1, 0));
        double share = all.perSecond() > 0 ? wire.rate().orElse(0) / all.perSecond() : 1.0 / all.wires();
        return vitals(wire.wire().to())
                .filter(bolt -> !chains.fuses(wire.wire()))
                .map(bolt -> {
                    long queued = Math.round(bolt.queued() * share);
                    return new Figures.Queue(
                            "queue " + (all.wires() > 1 && queued > 0 ? "≈" : "") + LiveNumbers.whole(queued),
                            bolt.queued() >= LONG_QUEUE && queued > wire.rate().orElse(0) / 2);
                });
    }

    /** A source that makes up for its waits and gives all that it is set to give is not held up by them. */
    static Figures.Activity activity(ComponentVitals vitals, boolean atItsRate) {
        double heldUp = atItsRate
                ? 0
                : vitals.executors().stream()
                        .mapToDouble(ExecutorVitals::heldUp)
                        .max()
                        .orElse(0);
        if (heldUp >= BACK_PRESSURED) {
            return new Figures.Activity(Figures.Activity.Kind.BACK_PRESSURED, "back-pressured");
        }
        return vitals.busy() >= BUSY
                ? new Figures.Activity(Figures.Activity.Kind.BUSY, "busy " + LiveNumbers.share(vitals.busy()))
                : new Figures.Activity(
                        Figures.Activity.Kind.IDLE, "idle " + LiveNumbers.share(1 - vitals.busy() - heldUp));
    }

    private Optional<ComponentVitals> vitals(String id) {
        return live.vitals().flatMap(vitals -> vitals.component(id));
    }
}
