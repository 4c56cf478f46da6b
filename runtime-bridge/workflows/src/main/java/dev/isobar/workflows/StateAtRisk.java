package dev.isobar.workflows;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.compiler.Plan;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.StatefulType;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what an action would lose of a running topology's state. */
public record StateAtRisk(TopologyConfig config) {
    /** All that can be said with no plan to go by. */
    public static final String MEMORY = "What its workers hold in memory is lost.";

    /** For a kill, or a new build in its place. */
    public String ofEnding() {
        return stateful()
                .map(steps -> "A new run starts empty, so this loses the state of " + steps + ".")
                .orElse(MEMORY);
    }

    public String ofRebalance() {
        boolean shared =
                config.get(StoreSettings.IN_USE).map(Boolean::parseBoolean).orElse(false);
        return "Its workers restart. "
                + stateful()
                        .map(
                                steps -> shared
                                        ? "The state of " + steps + " is restored from its store. Other memory is lost."
                                        : "The state of " + steps
                                                + " is on their disks, so a task that moves to another machine loses its share.")
                        .orElse(MEMORY);
    }

    private Optional<String> stateful() {
        return config.plan()
                .flatMap(Plan::parse)
                .map(plan -> plan.cards().stream()
                        .flatMap(card -> Catalog.find(card.type()).orElse(null) instanceof StatefulType type
                                ? Stream.of(card.id() + " (" + type.remembers() + ")")
                                : Stream.empty())
                        .collect(joining(", ")))
                .filter(steps -> !steps.isEmpty());
    }
}
