package dev.isobar.model.check;

import dev.isobar.api.PageKey;
import dev.isobar.api.Secrets;
import dev.isobar.model.Grouping;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A drawing with its problems.
 *
 * @param components by id, each after those that feed it
 * @param backWires the wires that close a loop
 */
public record CheckedTopology(
        Topology topology,
        Bindings bindings,
        Map<String, CheckedComponent> components,
        Set<Wire.Id> backWires,
        List<Problem> problems) {

    private static final Caveat AT_MOST_ONCE = new Caveat(
            "At most once",
            "The topology has no ackers, so a record that fails or is under way at a crash is lost. For exact results,"
                    + " change the guarantee in the topology's settings.");

    public CheckedTopology {
        components = Collections.unmodifiableMap(new LinkedHashMap<>(components));
        backWires = Set.copyOf(backWires);
        problems = List.copyOf(problems);
    }

    public boolean canRun() {
        return problems.stream().noneMatch(Problem::isError);
    }

    public Optional<CheckedComponent> component(String id) {
        return Optional.ofNullable(components.get(id));
    }

    /** In the order of the file, where a new card comes last. */
    public List<CheckedComponent> inFileOrder() {
        return topology.components().stream()
                .flatMap(card -> component(card.id()).stream())
                .toList();
    }

    Parameters parameters() {
        return new Parameters(topology, bindings);
    }

    /** The topology's config, with parameters filled in. */
    public Settings config() {
        return parameters().resolve(StoreSettings.removeFrom(topology.settings()));
    }

    /** Fills in the parameters of text that is in no property, such as a config value. */
    public ResolvedText resolve(String written) {
        return parameters().filler().inText(written);
    }

    /** Whether a run needs a state store: it has a stateful step or, with ackers, an exact sink. */
    public boolean hasCheckpoints() {
        return !stateful().isEmpty()
                || (hasAckers()
                        && components.values().stream()
                                .anyMatch(card -> card.type().isExact(card.values())));
    }

    public boolean hasAckers() {
        return config().guarantee() != Settings.Guarantee.AT_MOST_ONCE;
    }

    /**
     * Where a cluster's workers keep its checkpoints: the store that it names, or else one borrowed from a sink. Empty
     * where it has no checkpoints, or no such store.
     */
    public Optional<StoreSettings> stateStore() {
        return hasCheckpoints()
                ? StoreSettings.of(StateChecks.values(this, (property, fault) -> {}))
                        .or(() -> BorrowedStore.of(this))
                : Optional.empty();
    }

    /** Whether a cluster's workers would have nowhere to keep its checkpoints. */
    public boolean lacksStore() {
        return hasCheckpoints() && stateStore().isEmpty();
    }

    /** The steps whose state is checkpointed. */
    public List<CheckedComponent> stateful() {
        return components.values().stream().filter(CheckedComponent::isStateful).toList();
    }

    /** One component's own config, with parameters filled in. */
    public Settings config(CheckedComponent card) {
        return parameters().resolve(card.component().config());
    }

    /**
     * The ids of the finite sources, whose end means that all their results are written. Empty if a window has both a
     * finite and an endless source, since that window stays open after the finite one ends.
     */
    public List<String> finiteSources() {
        if (components.values().stream().anyMatch(this::mixesFiniteAndEndlessSources)) {
            return List.of();
        }
        return components.values().stream()
                .filter(CheckedComponent::isFinite)
                .map(CheckedComponent::id)
                .toList();
    }

    private boolean mixesFiniteAndEndlessSources(CheckedComponent card) {
        return card.isHeadStep()
                && UpstreamCards.sourcesOf(this, card).stream()
                                .map(CheckedComponent::isFinite)
                                .distinct()
                                .count()
                        > 1;
    }

    /** The names of the secrets that it needs. */
    public SortedSet<String> secrets() {
        return Stream.concat(components.values().stream().flatMap(CheckedTopology::secretsOf), secretsInConfig())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Stream<String> secretsOf(CheckedComponent card) {
        return Stream.concat(
                card.values().secrets(), card.type().servesPage() ? Stream.of(PageKey.SECRET) : Stream.empty());
    }

    public Stream<String> secretsInConfig() {
        return Stream.concat(Stream.of(config()), components.values().stream().map(this::config))
                .flatMap(settings -> settings.values().values().stream())
                .flatMap(value -> value.texts().stream())
                .flatMap(text -> Secrets.namesIn(text).stream());
    }

    /** The tables that belong to no card, with parameters filled in. */
    public Values shared() {
        return parameters().resolve(topology.shared());
    }

    /** The {@link #secrets}, plus those of the state store, which the sandbox does not use. */
    public SortedSet<String> secretsOnACluster() {
        SortedSet<String> names = secrets();
        stateStore().ifPresent(store -> names.addAll(store.secrets()));
        return names;
    }

    /** Whether a card's type comes from one of the project's libraries. */
    public boolean usesLibraryTypes() {
        return components.values().stream().anyMatch(card -> card.type().origin() == CodeOrigin.LIBRARY);
    }

    /** Whether it needs the project's sources, scripts or libraries. */
    public boolean usesOwnCode() {
        return components.values().stream()
                        .anyMatch(card -> card.type().origin().isOwnCode())
                || !topology.shared().all().isEmpty()
                || topology.wires().stream().anyMatch(wire -> wire.grouping().kind() == Grouping.Kind.CUSTOM);
    }

    /**
     * The wires on which a hosted bolt waits for the end-of-input signal. Raw bolts do not forward that signal, so
     * their inputs are followed upstream.
     */
    public List<Wire> endWires(CheckedComponent card) {
        if (card.isRaw()) {
            return List.of();
        }
        Set<Wire> found = new LinkedHashSet<>();
        Set<String> passed = new HashSet<>();
        Deque<CheckedComponent> toVisit = new ArrayDeque<>(List.of(card));
        while (!toVisit.isEmpty()) {
            // The signal does not go round a loop, where each bolt would wait for the other.
            for (Wire wire : toVisit.remove().inputs().stream()
                    .filter(input -> !backWires.contains(input.id()))
                    .toList()) {
                CheckedComponent source = component(wire.from()).orElseThrow();
                if (!source.isRaw()) {
                    found.add(wire);
                } else if (source.isSource()) {
                    // The user's spout never ends, and so neither does this bolt's input.
                    return List.of();
                } else if (passed.add(source.id())) {
                    toVisit.add(source);
                }
            }
        }
        return List.copyOf(found);
    }

    /** The fields that a wire carries, where they are known. */
    public Optional<Schema> schema(Wire wire) {
        return component(wire.from()).flatMap(source -> source.output(wire.stream()));
    }

    /** What the tuples on a wire stand for. */
    public Meaning meaning(Wire wire) {
        return component(wire.from())
                .map(source -> source.meaning(wire.stream()))
                .orElse(Meaning.UNKNOWN);
    }

    /** Whether the property has an error already, so that a further check of it would only add noise. */
    public boolean isFaulty(CheckedComponent component, Property property) {
        String key = ((Place.AtProperty) component.at(property)).key();
        return problems.stream()
                .anyMatch(problem -> problem.isError()
                        && problem.place() instanceof Place.AtProperty at
                        && at.component().equals(component.id())
                        && at.key().equals(key));
    }

    /**
     * Why this card's results may not be exact after a crash. A topology with no ackers has that caveat on its sources.
     */
    public Optional<Caveat> caveat(CheckedComponent card) {
        return card.foundCaveat()
                .or(() -> card.type().caveat(card.values()))
                .or(() -> Optional.of(AT_MOST_ONCE).filter(caveat -> card.isSource() && !hasAckers()));
    }

    /** With the caveats that a deeper check found, by card. Each takes the place of the one that the card's type declares. */
    public CheckedTopology withCaveats(Map<String, Caveat> found) {
        Map<String, CheckedComponent> cards = new LinkedHashMap<>(components);
        found.forEach((id, caveat) -> cards.computeIfPresent(id, (same, card) -> card.with(caveat)));
        return new CheckedTopology(topology, bindings, cards, backWires, problems);
    }

    public CheckedTopology plus(List<Problem> more) {
        return new CheckedTopology(
                topology,
                bindings,
                components,
                backWires,
                Stream.concat(problems.stream(), more.stream()).toList());
    }
}
