package dev.isobar.app.operate.monitor;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.vitals.ComponentProgress;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Makes the captions of cards and wires from the probe's report. Without the probe there are none. */
final class ProbeCaptions {
    private static final double BUSY = 0.5;
    private static final double BACK_PRESSURED = 0.3;
    private static final long LONG_QUEUE = 100;

    private record Inflow(int wires, double perSecond) {
        Inflow plus(Inflow other) {
            return new Inflow(wires + other.wires, perSecond + other.perSecond);
        }
    }

    private final LiveTopology live;
    private final Chains chains;
    private final Map<String, Inflow> inflows;

    ProbeCaptions(LiveTopology live) {
        this.live = live;
        chains = Chains.of(live.reading().config());
        inflows = live.wires().stream()
                .collect(Collectors.toMap(
                        wire -> wire.wire().to(),
                        wire -> new Inflow(1, wire.rate().orElse(0)),
                        Inflow::plus));
    }

    Optional<Figures.Activity> of(LiveComponent component) {
        return vitals(component.id()).map(ProbeCaptions::activity);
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

    private static Figures.Activity activity(ComponentVitals vitals) {
        double heldUp = vitals.executors().stream()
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
