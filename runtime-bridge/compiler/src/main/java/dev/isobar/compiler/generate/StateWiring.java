package dev.isobar.compiler.generate;

import dev.isobar.engine.host.Streams;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.UpstreamCards;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.WindowedType;
import dev.isobar.model.fusion.Fusion;
import dev.isobar.model.own.CodeType;
import dev.isobar.model.own.OwnType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The part of a generated class that gives each card its host, and subscribes that to the engine's signals. */
final class StateWiring {
    private final CheckedTopology checked;
    private final CheckpointedCards checkpointed;
    private final Fusion fusion;
    private final SourceUnit unit;

    StateWiring(CheckedTopology checked, CheckpointedCards checkpointed, Fusion fusion, SourceUnit unit) {
        this.checked = checked;
        this.checkpointed = checkpointed;
        this.fusion = fusion;
        this.unit = unit;
    }

    /** The type that a card's code makes. */
    String contract(CheckedComponent card) {
        if (card.type() instanceof WindowedType) {
            return unit.builtIn("api.window.WindowedStep");
        }
        return unit.builtIn(
                "api." + (card.isStateful() ? "KeyedStep" : card.type().contract()));
    }

    /** The spout or bolt that hosts what {@code made} gives. */
    String host(CheckedComponent card, String made) {
        if (card.role() != Role.STEP) {
            return create(card.role() == Role.SOURCE ? "host.SourceSpout" : "checkpoint.SinkBolt", made)
                    + (checkpointed.contains(card) ? ".checkpointedIn(" + StoreCode.STORE + ")" : "");
        }
        if (!checkpointed.contains(card)) {
            return create("host." + card.type().contract() + "Bolt", made);
        }
        String arguments = made + ", " + StoreCode.STORE;
        if (!card.isHeadStep()) {
            return create(card.isStateful() ? "checkpoint.KeyedBolt" : "checkpoint.RecordingBolt", arguments);
        }
        return create(card.type() instanceof WindowedType ? "checkpoint.WindowBolt" : "checkpoint.TimerBolt", arguments)
                + (hasRewrittenTime(card) ? ".withRewrittenTime()" : "");
    }

    /** Whether the watermark of a step before it may be that of another time than its own. */
    private boolean hasRewrittenTime(CheckedComponent card) {
        UpstreamCards from = UpstreamCards.of(checked, card);
        return from.heads().stream().anyMatch(CheckedComponent::isHeadStep)
                && timeField(card)
                        .filter(field -> from.rewrite(field)
                                || from.between().stream().anyMatch(step -> step.type() instanceof CodeType))
                        .isPresent();
    }

    /** Where one record may arrive by several wires, its tuples are told apart by the places of those. */
    Optional<String> inputOrder(CheckedComponent card) {
        if (card.inputs().size() < 2 || checkpointed.isEmpty()) {
            return Optional.empty();
        }
        List<String> wires = card.inputs().stream()
                .map(wire -> Streams.ofFused(wire.from(), wire.stream()))
                .toList();
        return Optional.of(
                "addConfiguration(%s.ORDER, %s)".formatted(unit.builtIn("engine.host.Inputs"), unit.names(wires)));
    }

    /** A card's subscriptions to the end signal, marks, watermarks and pulses. */
    List<String> signals(CheckedComponent card) {
        List<String> calls = new ArrayList<>();
        ends(card).forEach(from -> calls.add(all(from, "END")));
        marks(card).forEach(from -> calls.add(all(from, "MARKS")));
        if (card.isHeadStep()) {
            // A task sees only its own keys, and learns from the others how far event time has come.
            if (card.tasks() > 1 && timeField(card).isPresent()) {
                calls.add(all(card.id(), "WATERMARKS"));
            }
            calls.add("directGrouping(%1$s.ID, %1$s.STREAM)".formatted(unit.builtIn("engine.checkpoint.PulseSpout")));
        }
        return calls;
    }

    /**
     * A head ends only once all its tuples are acked. So the signal that closes windows and fires timers need not pass the
     * bolts between, which would forget it in a crash.
     */
    private Stream<String> ends(CheckedComponent card) {
        if (card.isHeadStep() && checked.hasAckers()) {
            List<CheckedComponent> heads = UpstreamCards.of(checked, card).heads();
            if (heads.stream().allMatch(StateWiring::isHosted)) {
                return heads.stream().map(CheckedComponent::id);
            }
        }
        return checked.endWires(card).stream()
                .map(wire -> fusion.host(wire.from()))
                .distinct();
    }

    /** The cards whose marks let this one forget ids. A sink that drops stale rows also has those of keyed steps. */
    private Stream<String> marks(CheckedComponent card) {
        boolean overwrites = card.type().overwrites(card.values());
        if (!checkpointed.contains(card) && !overwrites && !card.type().isExact(card.values())) {
            return Stream.empty();
        }
        UpstreamCards from = UpstreamCards.of(checked, card);
        return Stream.concat(
                        from.heads().stream().filter(StateWiring::isHosted),
                        from.between().stream().filter(step -> overwrites && step.isStateful() && !step.isHeadStep()))
                .map(CheckedComponent::id);
    }

    /** The statements that the topology needs beside its cards. */
    String spouts() {
        if (checked.components().values().stream().noneMatch(CheckedComponent::isHeadStep)) {
            return "";
        }
        return "\n"
                + """
                // Tells windows and timers when their results have been acked.
                builder.setSpout(%1$s.ID, new %1$s(), 1).setNumTasks(1);""".formatted(unit.builtIn("engine.checkpoint.PulseSpout")).indent(8);
    }

    /** The statement that lets a record's id pass between workers, if any card makes one. */
    List<String> config() {
        return checked.components().values().stream().anyMatch(StateWiring::isHosted)
                ? List.of("config.registerSerialization(%s.class, %s.class);"
                        .formatted(
                                unit.builtIn("engine.host.RecordId"), unit.builtIn("engine.host.RecordIdSerializer")))
                : List.of();
    }

    /** A {@code KeyGroupGrouping}. */
    String grouping(Regrouping.By by) {
        return unit.builtIn("engine.host.KeyGroupGrouping")
                + (by instanceof Regrouping.ByFields fields
                        ? ".byFields(" + unit.names(fields.key()) + ")"
                        : ".byRecord()");
    }

    private String create(String host, String arguments) {
        return "new " + unit.builtIn("engine." + host) + "(" + arguments + ")";
    }

    private String all(String from, String stream) {
        return "allGrouping(%s, %s.%s)".formatted(JavaText.literal(from), unit.builtIn("engine.host.Streams"), stream);
    }

    private static Optional<String> timeField(CheckedComponent card) {
        return card.type() instanceof StatefulType type ? type.timeField(card.values()) : Optional.empty();
    }

    /** Whether one of the engine's hosts runs it, as none runs a raw spout or bolt. */
    private static boolean isHosted(CheckedComponent card) {
        return !(card.type() instanceof OwnType);
    }
}
