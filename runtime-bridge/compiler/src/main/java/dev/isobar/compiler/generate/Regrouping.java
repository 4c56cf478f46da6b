package dev.isobar.compiler.generate;

import dev.isobar.api.Type;
import dev.isobar.model.Grouping.Kind;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.fusion.Fusion;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which wires are grouped by key group instead of by the drawn grouping. A replay must reach the task whose
 * replay filter has its id, even after a change of tasks, and a key's updates must stay in order.
 */
public final class Regrouping {
    private static final Set<Kind> EVEN = EnumSet.of(Kind.SHUFFLE, Kind.LOCAL_OR_SHUFFLE, Kind.NONE);

    /** What decides a tuple's key group. */
    public sealed interface By {}

    /** With no fields, all tuples share one key group. */
    public record ByFields(List<String> key) implements By {}

    /** By record id. All tuples that a keyed step emits for one key get the same key group. */
    public record ByRecord() implements By {}

    private final CheckedTopology checked;
    private final Fusion fusion;
    private final CheckpointedCards checkpointed;
    private final Set<Wire.Id> updates;
    private final Set<String> beforeOrderedCards;
    private final Set<String> beforeKeys;

    /** The drawing may have errors. */
    public Regrouping(CheckedTopology checked, Fusion fusion) {
        this.checked = checked;
        this.fusion = fusion;
        this.checkpointed = new CheckpointedCards(checked);
        this.updates = WirePaths.afterKeyedSteps(checked);
        this.beforeOrderedCards = WirePaths.leadingTo(checked, Regrouping::needsOrder);
        this.beforeKeys = WirePaths.leadingTo(
                checked, card -> card.isStateful() || (CheckpointedCards.isPartitionedByKey(card) && card.tasks() > 1));
    }

    /** Empty for a wire that keeps its grouping. */
    public Optional<By> of(Wire wire) {
        return checked.component(wire.to()).filter(to -> to.tasks() > 1).flatMap(to -> withSeveralTasks(wire, to));
    }

    boolean regroupsWithSeveralTasks(CheckedComponent card) {
        return card.isStateful()
                || card.inputs().stream()
                        .anyMatch(wire -> withSeveralTasks(wire, card).isPresent());
    }

    private Optional<By> withSeveralTasks(Wire wire, CheckedComponent to) {
        Kind drawn = wire.grouping().kind();
        if (fusion.fuses(wire) || drawn == Kind.DIRECT) {
            return Optional.empty();
        }
        if (to.isStateful()) {
            return Optional.of(new ByFields(to.type().stateKey(to.values()).orElse(List.of())));
        }
        if (drawn == Kind.ALL || (to.role() == Role.SINK && (drawn == Kind.GLOBAL || drawn == Kind.CUSTOM))) {
            return Optional.empty();
        }
        if (CheckpointedCards.isPartitionedByKey(to)) {
            return Optional.of(byKey(wire, to.type().orderKey(to.values())));
        }
        boolean keepsOrder = EVEN.contains(drawn)
                && updates.contains(wire.id())
                && (needsOrder(to) || beforeOrderedCards.contains(to.id()));
        // Any grouping but an even one brings a replay to the same task within a run. A step's answer must be found
        // after a change of tasks too only if it can decide a key.
        boolean findsReplays = checkpointed.contains(to)
                && (to.role() == Role.SINK || EVEN.contains(drawn) || beforeKeys.contains(to.id()));
        if (findsReplays || keepsOrder) {
            return Optional.of(new ByRecord());
        }
        // Storm's own hash tells 1.0 from 1.00. A key must reach one task by every wire, so all of them change
        // together.
        return drawn == Kind.FIELDS && to.inputs().stream().anyMatch(this::groupsByDecimals)
                ? Optional.of(new ByFields(wire.grouping().fields()))
                : Optional.empty();
    }

    private boolean groupsByDecimals(Wire wire) {
        return wire.grouping().kind() == Kind.FIELDS
                && checked.schema(wire)
                        .filter(schema ->
                                schema.select(wire.grouping().fields()).contains(Type.Kind.DECIMAL))
                        .isPresent();
    }

    /** A sink's inputs may differ in their fields, and Storm cannot group by one that a stream lacks. */
    private By byKey(Wire wire, List<String> key) {
        return checked.schema(wire)
                        .filter(schema -> !schema.names().containsAll(key))
                        .isPresent()
                ? new ByRecord()
                : new ByFields(key);
    }

    private static boolean needsOrder(CheckedComponent card) {
        return card.isStateful() || card.type().needsOrder(card.values());
    }
}
