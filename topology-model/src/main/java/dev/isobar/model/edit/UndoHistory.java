package dev.isobar.model.edit;

import dev.isobar.model.Topology;
import dev.isobar.model.group.Uses;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A drawing with the steps that led to it and those that were undone. Each list is a stack, with its top at the end.
 */
public record UndoHistory(Topology current, List<Step> done, List<Step> undone) {
    public static final int MAX_STEPS = 1_000;

    /** The name of an edit, and the drawing that undoing or redoing it restores. */
    public record Step(String name, Topology topology) {}

    public UndoHistory {
        done = List.copyOf(done);
        undone = List.copyOf(undone);
    }

    public static UndoHistory of(Topology topology) {
        return new UndoHistory(topology, List.of(), List.of());
    }

    /** An edit that changes nothing adds no step. The cards of a use stay as its saved group has them. */
    public UndoHistory apply(Edit edit) {
        Topology next = Uses.settled(edit.apply(current));
        return next.equals(current) ? this : new UndoHistory(next, push(done, edit.name()), List.of());
    }

    public UndoHistory undo() {
        return last(done)
                .map(step -> new UndoHistory(step.topology(), pop(done), push(undone, step.name())))
                .orElse(this);
    }

    public UndoHistory redo() {
        return last(undone)
                .map(step -> new UndoHistory(step.topology(), push(done, step.name()), pop(undone)))
                .orElse(this);
    }

    public Optional<String> undoName() {
        return last(done).map(Step::name);
    }

    public Optional<String> redoName() {
        return last(undone).map(Step::name);
    }

    private List<Step> push(List<Step> steps, String name) {
        return Stream.concat(steps.stream().skip(steps.size() < MAX_STEPS ? 0 : 1), Stream.of(new Step(name, current)))
                .toList();
    }

    private static List<Step> pop(List<Step> steps) {
        return steps.subList(0, steps.size() - 1);
    }

    private static Optional<Step> last(List<Step> steps) {
        return steps.isEmpty() ? Optional.empty() : Optional.of(steps.get(steps.size() - 1));
    }
}
