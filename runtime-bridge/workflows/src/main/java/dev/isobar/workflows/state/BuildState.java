package dev.isobar.workflows.state;

import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.engine.deployment.Manifest;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.StatefulType;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Which cards of a build have state and where it is stored, as read from the build's config.
 *
 * @param manifest absent where it has no checkpoints that outlive a submit
 * @param uncarried the stateful cards of a build of Isobar 0.1.0, which has no manifest
 */
public record BuildState(Optional<Manifest> manifest, List<String> uncarried) {
    public static BuildState of(Submission submission) {
        return of(submission.given());
    }

    public static BuildState of(TopologyConfig config) {
        Optional<Manifest> manifest = config.get(Manifest.KEY)
                .flatMap(Manifest::parse)
                .filter(found -> !found.cards().isEmpty());
        return new BuildState(
                manifest, manifest.isPresent() ? List.of() : cardsIn(config.plan(), StatefulType.class::isInstance));
    }

    /** The ids of a plan's cards whose type matches {@code wanted}. */
    static List<String> cardsIn(Optional<String> plan, Predicate<ComponentType> wanted) {
        return plan.flatMap(Plan::parse).map(Plan::cards).orElse(List.of()).stream()
                .filter(card ->
                        Catalog.BUILT_IN.find(card.type()).filter(wanted).isPresent())
                .map(Plan.Card::id)
                .toList();
    }

    /** The names of the cards that have checkpoints. */
    public List<String> cards() {
        return cards(role -> true);
    }

    List<String> cards(Predicate<Manifest.Role> wanted) {
        return manifest.map(Manifest::cards).orElse(List.of()).stream()
                .filter(card -> wanted.test(card.role()))
                .map(Manifest.Card::name)
                .toList();
    }

    /** The address of its store, with no secret; empty for the folder that the cluster's config names, and for none. */
    public String store() {
        return manifest.map(Manifest::store).orElse("");
    }

    /** The store's name for use in a message. */
    public String place() {
        return store().isEmpty() ? "the cluster's folder for state" : store();
    }
}
