package dev.isobar.cluster.doctor;

import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.WireReading;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Sizes all bolts in one step, by the method of DS2 (Kalavri and others, OSDI 2018): the target flows down the graph
 * through each bolt's selectivity, and is divided by each bolt's true processing rate.
 */
record Sizer(LoadGraph graph, SaturationDetector saturation) {
    /** Queues grow sharply as an executor nears full load, and a backlog must be caught up on. */
    private static final double WANTED_LOAD = 0.8;

    private static final int MOST_EXECUTORS = 1_000;

    /** Only a graph with a cycle needs more than one pass. */
    private static final int MOST_PASSES = 50;

    /** Absent while no spout emits. */
    Optional<Sizing> size(OptionalDouble given, List<ComponentLoad> bottlenecks) {
        Set<String> heldBack = bottlenecks.stream()
                .flatMap(bolt -> graph.upstreamSpouts(bolt).stream())
                .map(ComponentLoad::id)
                .collect(Collectors.toSet());
        Map<String, Double> demand = new HashMap<>();
        Sizing.Basis basis = Sizing.Basis.OFFERED;
        for (ComponentLoad spout : graph.spouts()) {
            boolean guessed = spout.facts().offered().isEmpty() && given.isEmpty() && heldBack.contains(spout.id());
            double present = spout.rates().rate();
            if (present > 0) {
                demand.put(spout.id(), spout.facts().offered().orElse(guessed ? rounded(2 * present) : present));
                basis = guessed ? Sizing.Basis.ASSUMED : basis;
            }
        }
        double total = demand.values().stream().mapToDouble(rate -> rate).sum();
        if (total == 0) {
            return Optional.empty();
        }
        double target = given.orElse(total);
        demand.replaceAll((spout, rate) -> rate * target / total);
        propagate(demand);
        return Optional.of(new Sizing(
                target,
                given.isPresent() ? Sizing.Basis.GIVEN : basis,
                graph.bolts().stream().map(bolt -> need(bolt, demand)).toList()));
    }

    private void propagate(Map<String, Double> demand) {
        Map<String, Double> before = Map.of();
        for (int pass = 0; pass < MOST_PASSES && !demand.equals(before); pass++) {
            before = Map.copyOf(demand);
            for (ComponentLoad bolt : graph.bolts()) {
                demand.put(
                        bolt.id(),
                        bolt.inputs().stream()
                                .mapToDouble(
                                        wire -> demand.getOrDefault(wire.from().component(), 0.0) * gain(wire, bolt))
                                .sum());
            }
        }
    }

    /** The tuples that cross a wire for each that its source handles. */
    private double gain(WireReading wire, ComponentLoad to) {
        ComponentLoad from = graph.component(wire.from().component());
        if (graph.chains().fuses(wire) && to.vitals().isEmpty()) {
            return 1; // Each step then has the figures of its chain.
        }
        double copies = wire.grouping().kind() == GroupingReading.Kind.ALL
                ? to.reading().tasks()
                : 1;
        double handled = handled(from);
        return handled == 0 ? 0 : copies * from.rates().outputs().getOrDefault(wire.from().stream(), 0.0) / handled;
    }

    /** A bolt with a thread of its own has executed a tuple as soon as that is in its backlog. */
    private static double handled(ComponentLoad component) {
        return component.worksByTask()
                ? component.delivered()
                : component.rates().rate();
    }

    /** The steps of a chain share their executors, so the first step is sized for the whole chain. */
    private Sizing.Need need(ComponentLoad bolt, Map<String, Double> demands) {
        ComponentLoad host = graph.component(graph.chains().host(bolt.id()));
        int executors = bolt.reading().executors();
        OptionalDouble trueRate = trueRate(host);
        int tasks = bolt.reading().tasks();
        int threads = trueRate.isPresent()
                ? threadsFor(host, demands.getOrDefault(host.id(), 0.0) / trueRate.getAsDouble())
                : executors;
        int needed = bolt.worksByTask() && threads <= tasks ? executors : threads;
        String obstacle =
                needed > executors || saturation.isSkewed(bolt) || TickDetector.isTickHeavy(bolt) ? obstacle(bolt) : "";
        double emitted = bolt.rates().outputs().values().stream()
                .mapToDouble(rate -> rate)
                .sum();
        // Only the probe counts the wires inside a chain.
        boolean counted = bolt.vitals().isPresent() || !graph.chains().isFused(bolt.id());
        return new Sizing.Need(
                bolt.id(),
                executors,
                tasks,
                bolt.worksByTask() ? executors : tasks,
                trueRate(bolt),
                handled(bolt) > 0 && counted ? OptionalDouble.of(emitted / handled(bolt)) : OptionalDouble.empty(),
                demands.getOrDefault(bolt.id(), 0.0),
                obstacle.isEmpty() ? needed : executors,
                obstacle);
    }

    private OptionalDouble trueRate(ComponentLoad bolt) {
        if (bolt.hasOnlyTotals()) {
            return OptionalDouble.empty();
        }
        ComponentRates rates = bolt.rates();
        if (bolt.isProportional()) {
            return graph.work(bolt) > 0 && handled(bolt) > 0
                    ? OptionalDouble.of(handled(bolt) / graph.work(bolt))
                    : OptionalDouble.empty();
        }
        // Such a bolt's capacity shows only while it is saturated.
        return saturation.isSaturated(bolt) && rates.rate() > 0
                ? OptionalDouble.of(
                        handled(bolt) * rates.hottest().rate() / rates.hottest().tasks() / rates.rate())
                : OptionalDouble.empty();
    }

    /** {@code work} is the seconds of work per second that the target takes. */
    private int threadsFor(ComponentLoad bolt, double work) {
        int tasks = bolt.reading().tasks();
        ComponentRates.Executor hottest = bolt.rates().hottest();
        double unevenness = bolt.isKeyed() && bolt.rates().rate() > 0
                ? hottest.rate() / hottest.tasks() / (bolt.rates().rate() / tasks)
                : 1;
        double full = work * unevenness / WANTED_LOAD;
        int executors = (int) Math.max(1, Math.min(MOST_EXECUTORS, Math.ceil(full)));
        // Only Storm's load-aware shuffle spares an executor that has one task more than the others.
        boolean byTask = bolt.isKeyed()
                || graph.config()
                        .get("topology.disable.loadaware.messaging")
                        .filter(Boolean::parseBoolean)
                        .isPresent();
        while (byTask && executors < tasks && full * Math.ceil((double) tasks / executors) > tasks) {
            executors++;
        }
        return executors;
    }

    private String obstacle(ComponentLoad bolt) {
        if (TickDetector.isTickHeavy(bolt)) {
            return "its time goes to ticks, which every task gets";
        }
        if (bolt.facts().single()) {
            return "it can have only one";
        }
        if (bolt.inputs().stream().allMatch(wire -> wire.grouping().kind() == GroupingReading.Kind.GLOBAL)) {
            return "its global grouping sends every tuple to one task";
        }
        if (bolt.inputs().stream().allMatch(wire -> wire.grouping().kind() == GroupingReading.Kind.ALL)) {
            return "its all grouping sends every tuple to every task";
        }
        return saturation.isSkewed(bolt) ? "a hot key sends most tuples to one task" : "";
    }

    /** To two digits, so that a stated target does not change with every sample. */
    private static double rounded(double rate) {
        return BigDecimal.valueOf(rate).round(new MathContext(2)).doubleValue();
    }
}
