package dev.isobar.compiler.generate;

import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Feeders;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.WindowedType;
import dev.isobar.model.fusion.Fusion;
import dev.isobar.model.own.OwnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The part of a generated class that hosts the stateful steps: their store, and the signals that they listen to. */
final class StateWiring {
    private static final String STORE = "checkpoints()";

    private final CheckedTopology checked;
    private final Fusion fusion;
    private final SourceUnit unit;
    private final Optional<StoreSettings> store;
    private final Map<String, Feeders> feeders = new HashMap<>();

    StateWiring(CheckedTopology checked, Fusion fusion, SourceUnit unit, Workers workers) {
        this.fusion = fusion;
        this.checked = checked;
        this.unit = unit;
        this.store = checked.stateStore()
                .filter(set -> workers == Workers.ELSEWHERE && set.folder().isEmpty());
        checked.stateful().forEach(card -> feeders.put(card.id(), Feeders.of(checked, card)));
    }

    /** The type that a stateful card's code makes. */
    Optional<String> stepType(CheckedComponent card) {
        return feedersOf(card)
                .map(unused -> unit.builtIn(isWindowed(card) ? "api.window.WindowedStep" : "engine.state.KeyedStep"));
    }

    /** The bolt for a stateful card. */
    Optional<String> bolt(CheckedComponent card, String step) {
        return feedersOf(card).map(from -> {
            boolean rewritten = card.type() instanceof WindowedType type
                    && from.heads().stream().anyMatch(StateWiring::isWindowed)
                    && type.timeField(card.values())
                            .filter(field -> from.rewrite(field) || !areBuiltIn(from.between()))
                            .isPresent();
            return "new %s(%s, %s)%s"
                    .formatted(
                            unit.builtIn(
                                    isWindowed(card) ? "engine.checkpoint.WindowBolt" : "engine.checkpoint.KeyedBolt"),
                            step,
                            STORE,
                            rewritten ? ".withRewrittenTime()" : "");
        });
    }

    /** What to call on a card's spout, so that it resumes where the state that it feeds has got to. */
    String resumption(CheckedComponent card) {
        boolean feedsState =
                feeders.values().stream().anyMatch(from -> from.heads().contains(card));
        return card.type().isFinite(card.values()) && feedsState ? ".resumingFrom(" + STORE + ")" : "";
    }

    /**
     * The components whose end closes a card's windows, where that is not simply its inputs. A head ends only once all its
     * tuples are acked, so the signal need not pass the bolts between, which would forget it in a crash.
     */
    Optional<List<String>> ends(CheckedComponent card) {
        return feedersOf(card)
                .filter(from -> isWindowed(card)
                        && areBuiltIn(from.heads())
                        && checked.config().guarantee() == Settings.Guarantee.AT_LEAST_ONCE)
                .map(from -> from.heads().stream().map(CheckedComponent::id).toList());
    }

    /** A card's subscriptions to marks, sightings and pulses. */
    List<String> signals(CheckedComponent card) {
        List<String> calls = new ArrayList<>();
        feedersOf(card).stream()
                .flatMap(from -> from.heads().stream())
                .filter(StateWiring::isBuiltIn)
                .forEach(head -> calls.add(all(head.id(), "MARKS")));
        if (isWindowed(card)) {
            card.inputs().stream()
                    .flatMap(wire -> checked.component(wire.from()).stream())
                    .filter(from -> card.tasks() > 1 && isBuiltIn(from))
                    .map(from -> fusion.host(from.id()))
                    .distinct()
                    .forEach(from -> calls.add(all(from, "SIGHTINGS")));
            calls.add("directGrouping(%1$s.ID, %1$s.STREAM)".formatted(unit.builtIn("engine.checkpoint.PulseSpout")));
        }
        return calls;
    }

    /** What tells an operator that the state outlives a move to another machine. */
    List<String> config() {
        return store.isEmpty()
                ? List.of()
                : List.of("config.put(" + JavaText.literal(StoreSettings.IN_USE) + ", true);");
    }

    /** The statements that the topology needs beside its cards. */
    String spouts() {
        return checked.stateful().stream().anyMatch(StateWiring::isWindowed)
                ? "\n"
                        + "// Tells the windows when their results have been acked.\nbuilder.setSpout(%1$s.ID, new %1$s(), 1).setNumTasks(1);"
                                .formatted(unit.builtIn("engine.checkpoint.PulseSpout"))
                                .indent(8)
                : "";
    }

    /** The method that makes the store, if any step needs one. */
    String factory() {
        if (feeders.isEmpty()) {
            return "";
        }
        String made = store.map(set -> set.isRedis()
                        ? shared("store.RedisStore", "redis.RedisServer", set.url(), set.password())
                        : shared("store.SqlStore", "sql.Database", set.url(), set.user(), set.password()))
                .orElseGet(() -> "new " + unit.builtIn("engine.state.DiskStore") + "()");
        return "\n"
                + "private static %s %s {\n    return %s;\n}"
                        .formatted(unit.builtIn("api.Store"), STORE, made)
                        .indent(4);
    }

    private String shared(String type, String service, String... settings) {
        return "new %s(new %s(%s))"
                .formatted(unit.builtIn(type), unit.builtIn(service), SourceUnit.literals(List.of(settings)));
    }

    List<String> libraries() {
        return store.map(StoreSettings::libraries).orElse(List.of());
    }

    private String all(String from, String stream) {
        return "allGrouping(" + JavaText.literal(from) + ", " + unit.builtIn("engine.host.Streams") + "." + stream
                + ")";
    }

    private Optional<Feeders> feedersOf(CheckedComponent card) {
        return Optional.ofNullable(feeders.get(card.id()));
    }

    private static boolean isWindowed(CheckedComponent card) {
        return card.type() instanceof WindowedType;
    }

    private static boolean areBuiltIn(List<CheckedComponent> cards) {
        return cards.stream().allMatch(StateWiring::isBuiltIn);
    }

    private static boolean isBuiltIn(CheckedComponent card) {
        return !(card.type() instanceof OwnType);
    }
}
