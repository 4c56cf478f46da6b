package dev.isobar.app.document;

import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.History;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** An open drawing. It belongs to the JavaFX thread. */
public final class Document {
    private final ObjectProperty<History> history;
    private final ObjectProperty<Origin> origin;
    private final ObjectProperty<CheckedTopology> checked;
    private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.NONE);
    private final BooleanProperty unsaved = new SimpleBooleanProperty();
    private Runnable typing = () -> {};

    /** Where the drawing lives, and what it was when it was last there. */
    private record Origin(Path folder, Topology saved, Optional<DiskCopy> copy) {
        static Origin of(DiskCopy copy) {
            return new Origin(copy.folder(), copy.topology(), Optional.of(copy));
        }
    }

    private Document(Origin start) {
        origin = new SimpleObjectProperty<>(start);
        history = new SimpleObjectProperty<>(History.of(start.saved()));
        checked = new SimpleObjectProperty<>(Checker.check(topology(), bindings()));
    }

    /** Its paths are relative to {@code folder} until it is saved. */
    public static Document untitled(String name, Path folder) {
        return new Document(new Origin(folder, Topology.empty(name), Optional.empty()));
    }

    public static Document of(DiskCopy copy) {
        return new Document(Origin.of(copy));
    }

    public Topology topology() {
        return history.get().current();
    }

    public Bindings bindings() {
        return Bindings.defaults(origin.get().folder());
    }

    public Optional<Path> file() {
        return copy().map(DiskCopy::path);
    }

    /** Always of the present drawing. What only javac or the disk can tell arrives a moment after each edit. */
    public ObservableValue<CheckedTopology> checked() {
        return checked;
    }

    public ObjectProperty<Selection> selection() {
        return selection;
    }

    public ObservableValue<History> history() {
        return history;
    }

    public ObservableValue<Boolean> unsaved() {
        return unsaved;
    }

    public void apply(Edit edit) {
        moveTo(history.get().apply(edit));
    }

    public void undo() {
        commitTyping();
        moveTo(history.get().undo());
    }

    public void redo() {
        commitTyping();
        moveTo(history.get().redo());
    }

    /** Notes how to apply text that is being typed, for whoever needs the drawing before the user has finished. */
    public void typing(Runnable commit) {
        typing = commit;
    }

    public void commitTyping() {
        Runnable commit = typing;
        typing = () -> {};
        commit.run();
    }

    /** Takes the problems from a deeper check, unless the drawing has changed since. */
    public void verified(CheckedTopology result) {
        if (result.topology().equals(topology()) && result.bindings().equals(bindings())) {
            checked.set(result);
        }
    }

    Optional<DiskCopy> copy() {
        return origin.get().copy();
    }

    /** The relocation applies to every step of the history, so that an undo brings back no path of the old folder. */
    void saved(DiskCopy copy, UnaryOperator<Topology> relocation) {
        UnaryOperator<List<History.Step>> steps = list -> list.stream()
                .map(step -> new History.Step(step.name(), relocation.apply(step.topology())))
                .toList();
        History before = history.get();
        origin.set(Origin.of(copy));
        moveTo(new History(
                relocation.apply(before.current()), steps.apply(before.done()), steps.apply(before.undone())));
    }

    private void moveTo(History next) {
        history.set(next);
        Topology now = next.current();
        unsaved.set(!now.equals(origin.get().saved()));
        CheckedTopology before = checked.get();
        if (!before.topology().equals(now) || !before.bindings().equals(bindings())) {
            CheckedTopology after = Checker.check(now, bindings());
            Set<Wire.Id> wires = now.wires().stream().map(Wire::id).collect(toSet());
            checked.set(after.plus(stillStanding(before, after)));
            selection.set(selection.get().keep(after.components()::containsKey, wires::contains));
        }
    }

    /** The deeper check's problems at components that have not changed, which would otherwise blink at each edit. */
    private static List<Problem> stillStanding(CheckedTopology before, CheckedTopology after) {
        Set<Problem> found = Set.copyOf(after.problems());
        return before.problems().stream()
                .filter(problem -> !found.contains(problem)
                        && problem.place() instanceof Place.AtProperty at
                        && before.component(at.component()).equals(after.component(at.component())))
                .toList();
    }
}
