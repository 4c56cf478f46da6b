package dev.isobar.cluster.doctor;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.Wire;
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

/** A topology's graph, with each component's mean pace over the last steady seconds. */
final class Flow {
    private static final double MOSTLY_IDLE = 0.3;

    private final TopologyConfig config;
    private final Chains chains;
    private final Map<String, Stage> stages = new LinkedHashMap<>();
    private final Map<String, List<String>> next = new HashMap<>();
    private final Map<String, List<String>> previous = new HashMap<>();

    private Flow(LiveTopology latest, List<Look> looks, Design design) {
        config = latest.reading().config();
        chains = Chains.of(config);
        Map<String, List<Wire>> inputs = new HashMap<>();
        // The load follows how tuples are really dealt, which is not always as drawn.
        for (Wire wire : RegroupedWires.of(config)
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
            // In a loop no component is free, and any will do.
            String id = waiting.keySet().stream()
                    .filter(one ->
                            previous.getOrDefault(one, List.of()).stream().noneMatch(waiting::containsKey))
                    .findFirst()
                    .orElseGet(() -> waiting.keySet().iterator().next());
            List<Pace> paces = looks.stream()
                    .map(look -> requireNonNull(look.paces().get(id)))
                    .toList();
            stages.put(
                    id,
                    new Stage(
                            requireNonNull(waiting.remove(id)).reading(),
                            design.part(id),
                            Pace.mean(paces),
                            paces.get(paces.size() - 1),
                            inputs.getOrDefault(id, List.of()),
                            latest.vitals().flatMap(vitals -> vitals.component(id))));
        }
    }

    /** Absent until the topology has run steadily for long enough. */
    static Optional<Flow> of(Observation seen, Design design) {
        return Optional.of(seen.steady())
                .filter(looks -> !looks.isEmpty())
                .map(looks -> new Flow(seen.latest(), looks, design));
    }

    TopologyConfig config() {
        return config;
    }

    Chains chains() {
        return chains;
    }

    /** Of the steps in the same bolt, the one that takes most of its time; the first where that is not known. */
    Stage costliestWith(Stage stage) {
        return sharing(stage).max(Comparator.comparingDouble(Flow::executing)).orElseThrow();
    }

    /** The seconds that all of a component's threads together work per second. */
    double work(Stage stage) {
        Pace pace = stage.pace();
        if (stage.worksByTask()) {
            return pace.executors().stream()
                    .mapToDouble(executor -> executor.busy() * executor.tasks())
                    .sum();
        }
        if (stage.vitals().isEmpty() || stage.isSpout() || pace.meanBusy() >= MOSTLY_IDLE) {
            return pace.work();
        }
        // The probe's busy time includes waking up, which a fuller executor would do no more often.
        return sharing(stage).mapToDouble(Flow::executing).sum();
    }

    private Stream<Stage> sharing(Stage stage) {
        List<String> chain = chains.chain(stage.id());
        return chain.isEmpty() ? Stream.of(stage) : chain.stream().map(this::stage);
    }

    private static double executing(Stage step) {
        return step.pace().rate() * step.pace().latencyMs() / 1000;
    }

    Stage stage(String id) {
        return requireNonNull(stages.get(id));
    }

    List<Stage> spouts() {
        return stages.values().stream().filter(Stage::isSpout).toList();
    }

    /** Each after those that feed it. */
    List<Stage> bolts() {
        return stages.values().stream().filter(stage -> !stage.isSpout()).toList();
    }

    List<Stage> below(Stage stage) {
        return reach(stage, next).toList();
    }

    List<Stage> spoutsAbove(Stage stage) {
        return reach(stage, previous).filter(Stage::isSpout).toList();
    }

    private Stream<Stage> reach(Stage from, Map<String, List<String>> steps) {
        Set<String> reached = new LinkedHashSet<>();
        Deque<String> open = new ArrayDeque<>(List.of(from.id()));
        while (!open.isEmpty()) {
            for (String id : steps.getOrDefault(open.remove(), List.of())) {
                if (reached.add(id)) {
                    open.add(id);
                }
            }
        }
        return reached.stream().map(this::stage);
    }
}
