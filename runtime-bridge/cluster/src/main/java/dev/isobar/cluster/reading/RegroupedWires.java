package dev.isobar.cluster.reading;

import dev.isobar.components.probe.protocol.Plan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The wires that are partitioned by key group, in a topology that Isobar built. Storm knows only that their grouping is
 * custom; the plan has the rest. Wires are named by their steps, as {@link Chains#drawn(List)} gives them.
 */
public final class RegroupedWires {

    private record Ends(StreamId from, String to) {}

    private final Map<Ends, GroupingReading> drawn = new HashMap<>();
    private final Map<Ends, GroupingReading> inEffect = new HashMap<>();

    private RegroupedWires() {}

    /** Parses the plan, so reuse the result for all the wires of a reading. */
    public static RegroupedWires of(TopologyConfig config) {
        RegroupedWires found = new RegroupedWires();
        config.plan().flatMap(Plan::parse).ifPresent(plan -> plan.regrouped().forEach(found::add));
        return found;
    }

    private void add(Plan.Regrouped wire) {
        Ends ends = new Ends(new StreamId(wire.from(), wire.stream()), wire.to());
        GroupingReading.Kind kind =
                GroupingReading.named(wire.grouping().replace('-', '_')).kind();
        drawn.put(ends, new GroupingReading(kind, kind == GroupingReading.Kind.FIELDS ? wire.fields() : List.of()));
        List<String> key = wire.key();
        inEffect.put(
                ends,
                key == null
                        ? new GroupingReading(GroupingReading.Kind.CUSTOM, List.of())
                        : new GroupingReading(
                                key.isEmpty() ? GroupingReading.Kind.GLOBAL : GroupingReading.Kind.FIELDS, key));
    }

    public boolean isEmpty() {
        return drawn.isEmpty();
    }

    /** Empty for a wire that has kept its grouping. */
    public Optional<GroupingReading> drawn(StreamId from, String to) {
        return Optional.ofNullable(drawn.get(new Ends(from, to)));
    }

    /** With the groupings that the user drew. A partial key is a custom grouping, as it always is to Storm. */
    public List<WireReading> asDrawn(List<WireReading> wires) {
        return with(drawn, wires);
    }

    /** The wires, each with the Storm grouping that would distribute its tuples in the same way. */
    public List<WireReading> inEffect(List<WireReading> wires) {
        return with(inEffect, wires);
    }

    private static List<WireReading> with(Map<Ends, GroupingReading> groupings, List<WireReading> wires) {
        return wires.stream()
                .map(wire -> new WireReading(
                        wire.from(),
                        wire.to(),
                        groupings.getOrDefault(new Ends(wire.from(), wire.to()), wire.grouping())))
                .toList();
    }
}
