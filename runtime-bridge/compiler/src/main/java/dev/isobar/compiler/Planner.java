package dev.isobar.compiler;

import static java.util.Objects.requireNonNull;

import dev.isobar.compiler.generate.Regrouping;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.fusion.Fusion;
import dev.isobar.model.group.GroupOutline;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Makes the {@link Plan} of a checked topology. */
public final class Planner {
    private Planner() {}

    public static Plan plan(CheckedTopology checked) {
        Topology topology = checked.topology();
        Fusion fusion = Fusion.of(checked);
        Regrouping regrouping = new Regrouping(checked, fusion);
        return new Plan(
                topology.components().stream()
                        .map(card -> new Plan.Card(
                                card.id(),
                                fusion.host(card.id()),
                                card.type().about().id(),
                                position(topology.positions().get(card.id())),
                                offeredRate(checked, card.id())))
                        .toList(),
                fusion.wires().stream()
                        .map(wire -> new Plan.FusedWire(wire.from(), wire.stream(), wire.to()))
                        .toList(),
                topology.wires().stream()
                        .flatMap(wire -> regrouping.of(wire).map(by -> regrouped(wire, by)).stream())
                        .toList(),
                groups(topology));
    }

    private static @Nullable List<Plan.CardGroup> groups(Topology topology) {
        List<Plan.CardGroup> groups = GroupOutline.of(topology).stream()
                .map(group -> new Plan.CardGroup(
                        group.id(), group.savedGroup().orElse(null), group.members(), group.folded()))
                .toList();
        return groups.isEmpty() ? null : groups;
    }

    private static Plan.@Nullable Position position(@Nullable Position drawn) {
        return drawn == null ? null : new Plan.Position(drawn.x(), drawn.y());
    }

    private static Plan.Regrouped regrouped(Wire wire, Regrouping.By by) {
        return new Plan.Regrouped(
                wire.from(),
                wire.stream(),
                wire.to(),
                wire.grouping().kind().word(),
                wire.grouping().fields(),
                by instanceof Regrouping.ByFields fields ? fields.key() : null);
    }

    private static @Nullable Double offeredRate(CheckedTopology checked, String id) {
        CheckedComponent card = requireNonNull(checked.components().get(id));
        OptionalDouble rate = card.type().offeredRate(card.values());
        return rate.isPresent() ? rate.getAsDouble() : null;
    }
}
