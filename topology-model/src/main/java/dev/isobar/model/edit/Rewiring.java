package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.group.Uses;
import java.util.List;
import java.util.Optional;

/** Edits that reconnect a wire. The wire keeps a grouping that the user chose. */
public final class Rewiring {
    private Rewiring() {}

    /** Does nothing where the new wire is there already. */
    public static Edit reconnect(Wire.Id before, Wire.Id after) {
        return new Edit(
                "Reconnect",
                topology -> Uses.drawnWire(topology, before)
                        .flatMap(old -> Uses.drawnWire(topology, after)
                                .map(fresh -> Uses.asDrawn(topology, drawn -> reconnected(drawn, old, fresh))))
                        .map(rewired -> Inference.whenWired(topology, rewired, after.to()))
                        .orElse(topology));
    }

    private static Topology reconnected(Topology drawn, Wire.Id before, Wire.Id after) {
        Optional<Wire> old = drawn.wire(before);
        Topology connected = Edits.withWire(drawn, after);
        if (old.isEmpty() || connected.equals(drawn)) {
            return drawn;
        }
        Wire fresh = connected.wire(after).orElseThrow().withFusible(old.get().fusible());
        Wire moved = isChosen(old.get(), drawn) && !isDirect(fresh)
                ? fresh.withGrouping(old.get().grouping())
                : fresh;
        // A join tells its inputs apart by their order, so a wire that keeps its target keeps its place.
        return before.to().equals(after.to())
                ? Edits.mapWires(drawn, wire -> wire.id().equals(before) ? moved : wire)
                : drawn.withWires(Edits.plus(
                        drawn.wires().stream()
                                .filter(wire -> !wire.id().equals(before))
                                .toList(),
                        moved));
    }

    /** Inserts a bolt into a wire. The wire continues from the bolt's default stream, or else from its first stream. */
    public static Edit splice(String id, Wire.Id wire) {
        return new Edit(
                "Insert " + id,
                topology -> Uses.named(topology, id)
                        .or(() -> topology.component(id))
                        .filter(bolt -> canSplice(bolt)
                                && Uses.drawnWire(topology, wire)
                                        .flatMap(Uses.drawn(topology)::wire)
                                        .isPresent()
                                && !id.equals(wire.from())
                                && !id.equals(wire.to()))
                        .map(bolt -> reconnect(wire, new Wire.Id(id, mainStream(bolt), wire.to()))
                                .then(Edits.connect(new Wire.Id(wire.from(), wire.stream(), id)))
                                .apply(topology))
                        .orElse(topology));
    }

    private static String mainStream(Component bolt) {
        List<String> streams = bolt.streams();
        return streams.contains(ComponentType.DEFAULT_STREAM) ? ComponentType.DEFAULT_STREAM : streams.get(0);
    }

    private static boolean canSplice(Component component) {
        return component.type().about().role() == ComponentType.Role.STEP
                && !component.streams().isEmpty();
    }

    /** Where a change to a component gives one of its streams a new name and leaves the others, that stream's wires follow. */
    static Topology followStreamRename(Topology topology, Component before, Component after) {
        List<String> was = before.streams();
        List<String> now = after.streams();
        List<String> gone = was.stream().filter(stream -> !now.contains(stream)).toList();
        if (gone.size() != 1 || was.size() != now.size()) {
            return topology;
        }
        String name = now.get(was.indexOf(gone.get(0)));
        return was.contains(name)
                ? topology
                : Edits.mapWires(topology, wire -> {
                    Wire.Id renamed = new Wire.Id(wire.from(), name, wire.to());
                    boolean follows =
                            wire.from().equals(before.id()) && wire.stream().equals(gone.get(0));
                    return follows && topology.wire(renamed).isEmpty() ? wire.withId(renamed) : wire;
                });
    }

    private static boolean isChosen(Wire wire, Topology topology) {
        return !isDirect(wire)
                && !topology.component(wire.to()).map(Edits::usualGrouping).equals(Optional.of(wire.grouping()));
    }

    private static boolean isDirect(Wire wire) {
        return wire.grouping().kind() == Grouping.Kind.DIRECT;
    }
}
