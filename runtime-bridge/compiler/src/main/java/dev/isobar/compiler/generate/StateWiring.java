package dev.isobar.compiler.generate;

import static java.util.stream.Collectors.joining;

import dev.isobar.engine.host.Streams;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.FieldOrigin;
import dev.isobar.model.check.UpstreamCards;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.fusion.Fusion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The part of a generated class that gives each card its host, and subscribes that to the engine's signals. */
record StateWiring(CheckedTopology checked, CheckpointedCards checkpointed, Fusion fusion, SourceUnit unit) {

    /** The spout or bolt that hosts what the expression {@code made} gives. */
    String host(CheckedComponent card, String made) {
        String withStore = made + ", " + StoreCode.STORE;
        boolean isCheckpointed = checkpointed.contains(card);
        String checkpoints = isCheckpointed ? ".checkpointedIn(" + StoreCode.STORE + ")" : "";
        String time = hasRewrittenTime(card) ? upstreamTime(card) : "";
        return switch (card.type().host()) {
            case SOURCE -> create("host.SourceSpout", made) + checkpoints;
            case SINK -> create("checkpoint.SinkBolt", made) + checkpoints;
            case STEP -> isCheckpointed ? create("checkpoint.RecordingBolt", withStore) : create("host.StepBolt", made);
            case LOOKUP ->
                isCheckpointed ? create("checkpoint.RecordingBolt", withStore) : create("host.LookupBolt", made);
            case KEYED_STEP ->
                create(card.isHeadStep() ? "checkpoint.TimerBolt" : "checkpoint.KeyedBolt", withStore) + time;
            case WINDOWED_STEP -> create("checkpoint.WindowBolt", withStore) + time;
            case NONE -> made;
        };
    }

    /**
     * The call that says which upstream watermark applies to a rewritten time field. One does if the field was only
     * renamed or copied.
     */
    private String upstreamTime(CheckedComponent card) {
        String field = card.type().timeField(card.values()).orElseThrow();
        return FieldOrigin.of(checked, card, field)
                .map(origin -> origin.equals(field) ? "" : ".withTimeFrom(" + JavaText.literal(origin) + ")")
                .orElse(".withRewrittenTime()");
    }

    /**
     * Whether the card's time field may be changed after an upstream window or timer.
     */
    private boolean hasRewrittenTime(CheckedComponent card) {
        UpstreamCards from = UpstreamCards.of(checked, card);
        return from.heads().stream().anyMatch(CheckedComponent::isHeadStep)
                && card.type()
                        .timeField(card.values())
                        .filter(field -> from.rewrites(field)
                                || from.between().stream()
                                        .anyMatch(step -> step.type().origin() != CodeOrigin.BUILT_IN))
                        .isPresent();
    }

    /**
     * A record can reach a card by several wires. Its copies are told apart by the index of their wire, so the host
     * needs the order.
     */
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
            if (card.tasks() > 1 && card.type().timeField(card.values()).isPresent()) {
                calls.add(all(card.id(), "WATERMARKS"));
            }
            calls.add("directGrouping(%1$s.ID, %1$s.STREAM)".formatted(unit.builtIn("engine.checkpoint.PulseSpout")));
        }
        return calls;
    }

    /**
     * The components whose end signal a card subscribes to. With ackers, a window or timer step takes it straight from
     * its heads, which end only when all their tuples are acked. A bolt in between could lose the signal in a crash.
     */
    private Stream<String> ends(CheckedComponent card) {
        if (card.isHeadStep() && checked.hasAckers()) {
            List<CheckedComponent> heads = UpstreamCards.of(checked, card).heads();
            if (heads.stream().noneMatch(CheckedComponent::isRaw)) {
                return heads.stream().map(CheckedComponent::id);
            }
        }
        return checked.endWires(card).stream()
                .map(wire -> fusion.host(wire.from()))
                .distinct();
    }

    /**
     * The cards whose marks (the ids that are acked) let this card prune its replay filter. An overwriting sink also
     * needs those of keyed steps, to drop stale rows.
     */
    private Stream<String> marks(CheckedComponent card) {
        boolean overwrites = card.type().overwrites(card.values());
        if (!checkpointed.contains(card) && !overwrites && !card.type().isExact(card.values())) {
            return Stream.empty();
        }
        UpstreamCards from = UpstreamCards.of(checked, card);
        return Stream.concat(
                        from.heads().stream().filter(head -> !head.isRaw()),
                        from.between().stream().filter(step -> overwrites && step.isStateful() && !step.isHeadStep()))
                .map(CheckedComponent::id);
    }

    /** The statement that adds the pulse spout, if any card has windows or timers. */
    String spouts() {
        if (checked.components().values().stream().noneMatch(CheckedComponent::isHeadStep)) {
            return "";
        }
        return "\n"
                + """
                // Tells windows and timers when their results have been acked.
                builder.setSpout(%1$s.ID, new %1$s(), 1).setNumTasks(1);""".formatted(unit.builtIn("engine.checkpoint.PulseSpout")).indent(8);
    }

    /** The statement that returns the topology. {@code made} gives the call that makes a card's source. */
    String result(UnaryOperator<String> made) {
        if (checkpointed.isEmpty() || !checked.hasAckers()) {
            return "return builder.createTopology();";
        }
        String sources = checked.components().values().stream()
                .filter(card -> card.isSource() && !card.isRaw())
                .map(card -> "\n        .source(%s, %s)".formatted(JavaText.literal(card.id()), made.apply(card.id())))
                .collect(joining());
        return """
                // Sends dead letters through again, when asked by "isobar dead-letters --redrive".
                return %s%s
                        .addTo(builder.createTopology());""".formatted(create("redrive.RedriveSpout", StoreCode.STORE), sources);
    }

    /** The statements that let a record's id and a bundle pass between workers, if any card makes one. */
    List<String> config() {
        return checked.components().values().stream().anyMatch(card -> !card.isRaw())
                ? Stream.of("engine.host.RecordId", "engine.host.Bundle")
                        .map(type -> "config.registerSerialization(%s.class, %s.class);"
                                .formatted(unit.builtIn(type), unit.builtIn(type + "Serializer")))
                        .toList()
                : List.of();
    }

    /** The statements that choose how idle executors wait, unless the drawing says, or has Storm components of the user's. */
    List<String> waits() {
        if (checked.components().values().stream().anyMatch(CheckedComponent::isRaw)
                || checked.config().values().keySet().stream().anyMatch(key -> key.contains(".wait."))) {
            return List.of();
        }
        return Stream.of("SPOUT", "BOLT")
                .map(kind -> "config.put(Config.TOPOLOGY_%s_WAIT_STRATEGY, %s.class.getName());"
                        .formatted(kind, unit.builtIn("engine.host.BackoffWait")))
                .toList();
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
}
