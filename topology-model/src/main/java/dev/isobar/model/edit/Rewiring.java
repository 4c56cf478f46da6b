package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import java.util.Optional;
import java.util.Set;

/** Edits that lead a wire elsewhere. A grouping that the user chose goes with it. */
public final class Rewiring {
    private Rewiring() {}

    /** Does nothing where the new wire is there already. */
    public static Edit reconnect(Wire.Id before, Wire.Id after) {
        return new Edit("Reconnect", topology -> {
            Optional<Wire> old = topology.wire(before);
            Topology connected = Edits.connect(after).apply(topology);
            if (old.isEmpty() || connected.equals(topology)) {
                return topology;
            }
            Topology moved = Edits.delete(Set.of(), Set.of(before)).apply(connected);
            return isChosen(old.get(), topology) && !isDirect(moved.wire(after).orElseThrow())
                    ? Edits.setGrouping(after, old.get().grouping()).apply(moved)
                    : moved;
        });
    }

    /** Leads a wire through a bolt, and out of that bolt's first stream. */
    public static Edit splice(String id, Wire.Id wire) {
        return new Edit(
                "Insert " + id,
                topology -> topology.component(id)
                        .filter(bolt -> canSplice(bolt)
                                && topology.wire(wire).isPresent()
                                && !id.equals(wire.from())
                                && !id.equals(wire.to()))
                        .map(bolt -> reconnect(
                                        wire, new Wire.Id(id, bolt.streams().get(0), wire.to()))
                                .then(Edits.connect(new Wire.Id(wire.from(), wire.stream(), id)))
                                .apply(topology))
                        .orElse(topology));
    }

    private static boolean canSplice(Component component) {
        return component.type().about().role() == ComponentType.Role.STEP
                && !component.streams().isEmpty();
    }

    private static boolean isChosen(Wire wire, Topology topology) {
        return !isDirect(wire)
                && !topology.component(wire.to()).map(Edits::usualGrouping).equals(Optional.of(wire.grouping()));
    }

    private static boolean isDirect(Wire wire) {
        return wire.grouping().kind() == Grouping.Kind.DIRECT;
    }
}
