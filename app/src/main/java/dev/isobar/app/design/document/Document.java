package dev.isobar.app.design.document;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.drafts.Draft;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.connection.ProjectConnections;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.UndoHistory;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.layout.CardSize;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** An open drawing. It belongs to the JavaFX thread. */
public final class Document {
    private final ObjectProperty<UndoHistory> history;
    private final ObjectProperty<Origin> origin;
    private final ObjectProperty<CheckedTopology> checked;
    private final ObjectProperty<Selection> selection = new SimpleObjectProperty<>(Selection.NONE);
    private final ObjectProperty<Catalog> catalog = new SimpleObjectProperty<>(Catalog.BUILT_IN);
    private final ObjectProperty<SavedGroups> savedGroups = new SimpleObjectProperty<>(SavedGroups.NONE);
    private final BooleanProperty unsaved = new SimpleBooleanProperty();
    private final ObjectProperty<Map<Problem, List<Edit>>> fixes = new SimpleObjectProperty<>(Map.of());
    /** One entry for each step of the history, done or undone. */
    private final List<StepSelections> selections = new ArrayList<>();

    /** The lasting ids of the cards that were made here and have not left the window, so that no state is kept under them. */
    private final Set<String> stateless = new HashSet<>();

    private boolean fileIsGone;
    private Runnable typing = () -> {};

    /** The selection before and after an undo step. */
    private record StepSelections(Selection before, Selection after) {}

    /** The drawing's folder, and the drawing as it was last read or saved. */
    private record Origin(Path folder, Topology saved, Optional<DiskCopy> copy) {
        static Origin of(DiskCopy copy) {
            return new Origin(copy.folder(), copy.topology(), Optional.of(copy));
        }
    }

    private Document(Origin start, Topology first) {
        origin = new SimpleObjectProperty<>(start);
        history = new SimpleObjectProperty<>(UndoHistory.of(first));
        unsaved.set(isEdited());
        checked = new SimpleObjectProperty<>(Checker.check(topology(), bindings()));
    }

    /** A new drawing, whose paths are relative to {@code folder} until it is saved. */
    public static Document untitled(String name, Path folder) {
        Topology empty = Topology.empty(name);
        return new Document(new Origin(folder, empty, Optional.empty()), empty);
    }

    public static Document of(DiskCopy copy) {
        return new Document(Origin.of(copy), copy.topology());
    }

    /**
     * Reads the disk, and returns a supplier to call on the JavaFX thread. If the file has not changed since the draft
     * was made, Undo leads back to the file's content.
     */
    public static Supplier<Document> recover(Draft draft) throws FormatException {
        Path file = draft.file();
        Topology drawing = Edits.layOutUnplaced(CardSize.LAYOUT)
                .apply(TopologyFile.parse(file, draft.text()).topology());
        Origin origin = originOf(draft);
        return () -> {
            Document document = new Document(origin, origin.saved().components().isEmpty() ? drawing : origin.saved());
            document.apply(new Edit("Recover", topology -> drawing));
            return document;
        };
    }

    private static Origin originOf(Draft draft) {
        Path file = draft.file();
        Topology nothing = Topology.empty(TopologyFile.nameOf(file));
        try {
            if (draft.digest().equals(Optional.of(FileWatch.digestOf(file)))) {
                return Origin.of(DiskCopy.read(file));
            }
        } catch (IOException unreadable) {
            // There is no drawing to go back to. What is wrong with the file shows once it is watched.
        }
        return new Origin(
                requireNonNull(file.getParent()),
                nothing,
                draft.digest().map(digest -> new DiskCopy(file, nothing, digest)));
    }

    /** Captures the drawing now. The supplier turns it into text, on any thread. */
    public Supplier<Draft> draft() {
        Topology now = topology();
        Origin from = origin.get();
        return () -> {
            Path file = from.copy()
                    .map(DiskCopy::path)
                    .orElseGet(() -> from.folder().resolve(now.name() + TopologyFile.SUFFIX));
            return new Draft(file, from.copy().map(DiskCopy::digest), TopologyFile.spell(now));
        };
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

    /** The types that its project can use. They arrive with the background check. */
    public ObservableValue<Catalog> catalog() {
        return catalog;
    }

    /** Gives every step of the history the catalog's types. That is no edit, since the file would say the same. */
    public void setCatalog(Catalog types) {
        if (!types.equals(catalog.get())
                || !LibraryCards.typed(topology(), types).equals(topology())) {
            commitTyping();
            catalog.set(types);
            Origin from = origin.get();
            origin.set(new Origin(
                    from.folder(),
                    LibraryCards.typed(from.saved(), types),
                    from.copy().map(copy -> copy.typed(types))));
            changeHistory(topology -> LibraryCards.typed(topology, types));
        }
    }

    /** Gives every step of the history the project's connections. That is no edit, since they have a file of their own. */
    public void setConnections(ProjectConnections connections) {
        if (!connections.equals(topology().connections().project())) {
            UnaryOperator<Topology> attach =
                    topology -> topology.withConnections(topology.connections().with(connections));
            Origin from = origin.get();
            origin.set(new Origin(
                    from.folder(),
                    attach.apply(from.saved()),
                    from.copy().map(copy -> new DiskCopy(copy.path(), attach.apply(copy.topology()), copy.digest()))));
            changeHistory(attach);
        }
    }

    /** Whether it is the drawing of a saved group, and not of a topology. */
    public boolean isSavedGroup() {
        return file().filter(SavedGroups::isOne).isPresent();
    }

    public ObservableValue<SavedGroups> savedGroups() {
        return savedGroups;
    }

    /** Gives every step of the history the project's saved groups. That is no edit, since they have files of their own. */
    public void setSavedGroups(SavedGroups groups) {
        if (!groups.equals(savedGroups.get())) {
            savedGroups.set(groups);
            UnaryOperator<Topology> follow = topology -> LibraryCards.typed(groups.applyTo(topology), catalog.get());
            Origin from = origin.get();
            origin.set(new Origin(
                    from.folder(),
                    follow.apply(from.saved()),
                    from.copy().map(copy -> new DiskCopy(copy.path(), follow.apply(copy.topology()), copy.digest()))));
            changeHistory(follow);
        }
    }

    /** The check of the current drawing. Problems that need javac or the disk arrive a moment after each edit. */
    public ObservableValue<CheckedTopology> checked() {
        return checked;
    }

    public CheckedTopology checkedNow() {
        return checked.get();
    }

    public ObjectProperty<Selection> selection() {
        return selection;
    }

    public ObservableValue<UndoHistory> history() {
        return history;
    }

    public ObservableValue<Boolean> unsaved() {
        return unsaved;
    }

    /** The quick fixes of those problems that have any. They arrive a moment after the problems. */
    public ObservableValue<Map<Problem, List<Edit>>> fixes() {
        return fixes;
    }

    public void apply(Edit edit) {
        apply(edit, topology -> selection.get());
    }

    /** Also selects something in the new drawing, unless the edit changes nothing. Undo and redo bring the selections back. */
    public void apply(Edit edit, Function<Topology, Selection> select) {
        UndoHistory before = history.get();
        UndoHistory after = before.apply(edit);
        if (after.current().equals(before.current())) {
            return;
        }
        StepSelections stepSelections = new StepSelections(selection.get(), select.apply(after.current()));
        selections.subList(before.done().size(), selections.size()).clear();
        selections.add(stepSelections);
        selections.subList(0, selections.size() - after.done().size()).clear();
        moveTo(after, stepSelections.after());
    }

    /** Applies an edit that adds a new card under this id. */
    public void add(String id, Edit edit) {
        boolean isNew = !isKnown(id);
        apply(edit, topology -> Selection.of(id));
        if (isNew) {
            stateless.add(id);
        }
    }

    /** Renames a card. It keeps its lasting id unless it cannot have run. */
    public void rename(String id, String newId, Function<Topology, Selection> select) {
        boolean afresh = !isKnown(newId)
                && topology()
                        .component(id)
                        .filter(card -> stateless.contains(card.lastingId()))
                        .isPresent();
        Edit rename = Edits.rename(id, newId);
        apply(afresh ? rename.then(Edits.forgetFormerName(newId)) : rename, select);
        if (afresh) {
            stateless.add(newId);
        }
    }

    /** The drawing, to be run or exported. From now on, any of its cards may have state. */
    public Topology handOver() {
        stateless.clear();
        return topology();
    }

    private boolean isKnown(String lastingId) {
        UndoHistory steps = history.get();
        return Stream.concat(
                        Stream.of(origin.get().saved(), steps.current()),
                        Stream.concat(steps.done().stream(), steps.undone().stream())
                                .map(UndoHistory.Step::topology))
                .flatMap(version -> version.components().stream())
                .anyMatch(card -> card.lastingId().equals(lastingId));
    }

    public void undo() {
        commitTyping();
        UndoHistory now = history.get();
        if (!now.done().isEmpty()) {
            moveTo(now.undo(), selections.get(now.done().size() - 1).before());
        }
    }

    public void redo() {
        commitTyping();
        UndoHistory now = history.get();
        if (!now.undone().isEmpty()) {
            moveTo(now.redo(), selections.get(now.done().size()).after());
        }
    }

    /** Registers how to apply text that is still being typed. {@link #commitTyping} runs it. */
    public void typing(Runnable commit) {
        typing = commit;
    }

    public void commitTyping() {
        Runnable commit = typing;
        typing = () -> {};
        commit.run();
    }

    /** Takes the result of the {@link BackgroundVerifier}, unless the drawing has changed since. */
    public void verified(CheckedTopology result) {
        if (result.topology().equals(topology()) && result.bindings().equals(bindings())) {
            checked.set(result);
        }
    }

    void setFixes(CheckedTopology result, Map<Problem, List<Edit>> found) {
        if (result.topology().equals(topology())) {
            fixes.set(found);
        }
    }

    Optional<DiskCopy> copy() {
        return origin.get().copy();
    }

    /** Whether the drawing differs from what its file last held. */
    boolean isEdited() {
        return !topology().equals(origin.get().saved());
    }

    /** A drawing whose file was deleted counts as unsaved. */
    void setFileIsGone(boolean gone) {
        fileIsGone = gone;
        unsaved.set(gone || isEdited());
    }

    /** Records what the file holds now, and leaves the drawing as it is. */
    void acknowledge(DiskCopy copy) {
        stateless.clear();
        origin.set(Origin.of(copy));
        setFileIsGone(false);
    }

    /** Shows what its file holds now, as a step that can be undone. */
    void reload(DiskCopy copy) {
        acknowledge(copy);
        apply(new Edit("Reload", topology -> copy.topology()));
    }

    /** The relocation applies to every step of the history, so that an undo brings back no path of the old folder. */
    void saved(DiskCopy copy, UnaryOperator<Topology> relocation) {
        stateless.clear();
        fileIsGone = false;
        origin.set(Origin.of(copy.typed(catalog.get())));
        changeHistory(relocation);
    }

    private void changeHistory(UnaryOperator<Topology> change) {
        UnaryOperator<List<UndoHistory.Step>> steps = list -> list.stream()
                .map(step -> new UndoHistory.Step(step.name(), change.apply(step.topology())))
                .toList();
        UndoHistory before = history.get();
        moveTo(
                new UndoHistory(
                        change.apply(before.current()), steps.apply(before.done()), steps.apply(before.undone())),
                selection.get());
    }

    private void moveTo(UndoHistory next, Selection wanted) {
        history.set(next);
        Topology now = next.current();
        stateless.removeIf(id -> now.component(id).isEmpty());
        unsaved.set(fileIsGone || isEdited());
        CheckedTopology before = checked.get();
        boolean sameFolder = before.bindings().equals(bindings());
        if (sameFolder
                && !before.topology().equals(now)
                && before.topology().withPositions(now.positions()).equals(now)) {
            // No check looks at where a card is.
            checked.set(
                    new CheckedTopology(now, bindings(), before.components(), before.backWires(), before.problems()));
        } else if (!sameFolder || !before.topology().equals(now)) {
            CheckedTopology after = Checker.check(now, bindings()).withCaveats(RetainedFindings.caveats(before, now));
            checked.set(after.plus(RetainedFindings.problems(before, after)));
            fixes.set(Map.of());
        }
        Set<Wire.Id> wires = now.wires().stream().map(Wire::id).collect(toSet());
        selection.set(wanted.keep(
                id -> checked.get().components().containsKey(id) || now.hasId(id),
                wires::contains,
                note -> note < now.notes().size()));
    }
}
