package dev.isobar.model.edit;

import dev.isobar.model.Topology;
import java.util.function.UnaryOperator;

/** One undo step: a function from a drawing to the next, named as the Edit menu shows it. */
public record Edit(String name, UnaryOperator<Topology> change) {
    public Topology apply(Topology topology) {
        return change.apply(topology);
    }

    /** Both changes as one step, under this one's name. */
    public Edit then(Edit next) {
        return new Edit(name, topology -> next.apply(apply(topology)));
    }

    public Edit named(String newName) {
        return new Edit(newName, change);
    }
}
