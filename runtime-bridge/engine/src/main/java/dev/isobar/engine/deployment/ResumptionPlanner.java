package dev.isobar.engine.deployment;

import dev.isobar.components.probe.protocol.StreamNames;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.task.TopologyContext;

/** Decides which state a new run starts from, and refuses the run if that would give wrong results. */
record ResumptionPlanner(Deployment deployment, TopologyContext context, Resumption resumption) {
    private static final String FRESH = "Submit with --fresh to start from nothing";

    Generation next() throws IOException {
        Manifest manifest = Manifest.in(context.getConf())
                .orElseThrow(() -> new StateException("The topology's config has no " + Manifest.KEY
                        + ". Submit it with the config that was generated with it"));
        if (context.getComponentIds().contains(StreamNames.REDRIVE_SPOUT)) {
            manifest = manifest.withRedrives();
        }
        Optional<Generation> parent = parent();
        Map<String, String> predecessors = new HashMap<>();
        if (parent.isPresent()) {
            Carryover carryover = Carryover.between(parent.get().manifest(), manifest);
            for (Carryover.Conflict conflict : carryover.conflicts()) {
                if (!resumption.freshCards().contains(conflict.card())) {
                    throw new StateException(
                            "The state of %1$s cannot be carried over: %2$s. Submit with --fresh %1$s, or undo the change"
                                    .formatted(conflict.card(), conflict.reason()));
                }
            }
            predecessors.putAll(carryover.predecessors());
            predecessors.keySet().removeAll(resumption.freshCards());
        }
        String run = context.getStormId();
        Map<String, Generation.Card> cards = new HashMap<>();
        for (Manifest.Card card : manifest.cards()) {
            String predecessor = predecessors.getOrDefault(card.name(), "");
            Lineage lineage = predecessor.isEmpty()
                    ? new Lineage(run, card.name(), resumption.mode() == Resumption.Mode.REREAD)
                    : parent.orElseThrow().card(predecessor).lineage();
            cards.put(
                    card.name(),
                    new Generation.Card(
                            lineage,
                            predecessor,
                            context.getComponentTasks(card.name()).size()));
        }
        return new Generation(
                run,
                deployment.latest().map(Generation::run).orElse(""),
                parent.map(Generation::run).orElse(""),
                resumption.mode(),
                manifest,
                cards);
    }

    private Optional<Generation> parent() throws IOException {
        return switch (resumption.mode()) {
            case FRESH, REREAD -> Optional.empty();
            case ROLL_BACK ->
                required(deployment.asOf(resumption.savepoint()), "no savepoint of " + resumption.savepoint());
            case CARRY -> unlessFinished(required(deployment.latest(), "nothing of this topology's earlier run"));
            // Resume even a finished run: after a clean start, its file sinks would replace the
            // results with empty files.
            case FLUSH -> required(deployment.latest(), "nothing of this topology's earlier run");
        };
    }

    private Optional<Generation> required(Optional<Generation> found, String lack) throws StateException {
        if (found.isEmpty() && resumption.expectsState()) {
            throw new StateException("The state store has " + lack
                    + ". It was emptied, or the cluster's ZooKeeper has another address now. " + FRESH);
        }
        return found;
    }

    private Optional<Generation> unlessFinished(Optional<Generation> latest) throws IOException {
        if (latest.isEmpty() || deployment.hasFinished(latest.get())) {
            return Optional.empty();
        }
        if (latest.get().mode() == Resumption.Mode.FLUSH) {
            throw new StateException(
                    "The last run was stopped while it flushed its windows, which take no more records. " + FRESH);
        }
        return latest;
    }
}
