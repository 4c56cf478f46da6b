package dev.isobar.cluster.doctor;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.WireReading;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A topology's graph, with each component's mean rates over the last steady seconds. */
final class LoadGraph {
    private static final double MOSTLY_IDLE = 0.3;

    private final TopologyConfig config;
    private final Chains chains;
    private final Map<String, ComponentLoad> components = new LinkedHashMap<>();
    private final Map<String, List<String>> next = new HashMap<>();
    private final Map<String, List<String>> previous = new HashMap<>();

    private LoadGraph(Observation observation, List<LoadSample> samples, DrawingFacts facts) {
        LiveTopology latest = observation.latest();
        config = latest.reading().config();
        chains = Chains.of(config);
        Map<String, List<WireReading>> inputs = new HashMap<>();
        // The load follows the groupings in effect, which may differ from the drawn ones.
        for (WireReading wire : RegroupedWires.of(config)
                .inEffect(latest.wires().stream().map(LiveWire::wire).toList())) {
            inputs.computeIfAbsent(wire.to(), id -> new ArrayList<>()).add(wire);
            next.computeIfAbsent(wire.from().component(), id -> new ArrayList<>())
                    .add(wire.to());
            previous.computeIfAbsent(wire.to(), id -> new ArrayList<>())
                    .add(wire.from().component());
        }
        Map<String, LiveComponent> waiting = new LinkedHashMap<>();
        latest.components().forEach(component -> waiting.put(component.id(), component));
        while (!waiting.isEmpty()) {
            // A topological sort. In a cycle every component has a waiting input, so any is taken.
            String id = waiting.keySet().stream()
                    .filter(one ->
                            previous.getOrDefault(one, List.of()).stream().noneMatch(waiting::containsKey))
                    .findFirst()
                    .orElseGet(() -> waiting.keySet().iterator().next());
            List<ComponentRates> series = samples.stream()
                    .map(sample -> requireNonNull(sample.rates().get(id)))
                    .toList();
            ComponentRates mean = ComponentRates.mean(series);
            components.put(
                    id,
                    new ComponentLoad(
                            requireNonNull(waiting.remove(id)).reading(),
                            // An offer is in records, which a rate of bundles neither meets nor misses.
                            mean.bundled()
                                    ? facts.part(id).withoutOffer()
                                    : facts.part(id).orOffered(observation.offeredTo(id)),
                            mean,
                            series.get(series.size() - 1),
                            inputs.getOrDefault(id, List.of()),
                            latest.vitals().flatMap(vitals -> vitals.component(id))));
        }
    }

    /** Absent until the topology has run steadily for long enough. */
    static Optional<LoadGraph> of(Observation observation, DrawingFacts facts) {
        return Optional.of(observation.steady())
                .filter(samples -> !samples.isEmpty())
                .map(samples -> new LoadGraph(observation, samples, facts));
    }

    TopologyConfig config() {
        return config;
    }

    /** Whether some of the rates are of tuples and not of records. */
    boolean isBundled() {
        return components.values().stream()
                .anyMatch(component -> component.rates().bundled());
    }

    Chains chains() {
        return chains;
    }

    /** Of the steps in the same bolt, the one that takes most of its time; the first where that is not known. */
    ComponentLoad costliestWith(ComponentLoad component) {
        return sharing(component)
                .max(Comparator.comparingDouble(LoadGraph::executing))
                .orElseThrow();
    }

    /** The seconds that all of a component's threads together work per second. */
    double work(ComponentLoad component) {
        ComponentRates rates = component.rates();
        if (component.worksByTask()) {
            return rates.executors().stream()
                    .mapToDouble(executor -> executor.busy() * executor.tasks())
                    .sum();
        }
        if (component.vitals().isEmpty() || component.isSpout() || rates.meanBusy() >= MOSTLY_IDLE) {
            return rates.work();
        }
        // The probe's busy time includes waking up, which does not grow with load, so use the execute time.
        return sharing(component).mapToDouble(LoadGraph::executing).sum();
    }

    private Stream<ComponentLoad> sharing(ComponentLoad component) {
        return chains.steps(component.id()).map(this::component);
    }

    private static double executing(ComponentLoad step) {
        return step.rates().rate() * step.rates().latencyMs() / 1000;
    }

    ComponentLoad component(String id) {
        return requireNonNull(components.get(id));
    }

    List<ComponentLoad> spouts() {
        return components.values().stream().filter(ComponentLoad::isSpout).toList();
    }

    /** In topological order. */
    List<ComponentLoad> bolts() {
        return components.values().stream()
                .filter(component -> !component.isSpout())
                .toList();
    }

    List<ComponentLoad> downstream(ComponentLoad component) {
        return reachable(component, next).toList();
    }

    List<ComponentLoad> upstreamSpouts(ComponentLoad component) {
        return reachable(component, previous).filter(ComponentLoad::isSpout).toList();
    }

    private Stream<ComponentLoad> reachable(ComponentLoad from, Map<String, List<String>> steps) {
        Set<String> reached = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(from.id()));
        while (!open.isEmpty()) {
            for (String id : steps.getOrDefault(open.remove(), List.of())) {
                if (reached.add(id)) {
                    open.add(id);
                }
            }
        }
        return reached.stream().map(this::component);
    }
}
