package dev.isobar.app.design.designer;

import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.Relocation;
import dev.isobar.app.kit.control.Clipboards;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.Note;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.edit.Clippings;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.group.Uses;
import dev.isobar.model.layout.CardSize;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.input.Clipboard;

/** Cut, copy, paste and duplicate. The clipboard holds the text of a topology file, so any window or editor can use it. */
public record ClipboardEdits(Document document, Designer designer, Dialogs dialogs) {

    /** Begins the first line, a comment that names the folder to which the cards' paths are relative. */
    private static final String COPIED_FROM = "# Copied from ";

    public void copy() {
        Clipboards.copy(COPIED_FROM + document.bindings().project().toUri() + "\n" + TopologyFile.spell(selected()));
    }

    public void cut() {
        copy();
        designer.remove("Cut");
    }

    public void duplicate() {
        insert(selected(), "Duplicate");
    }

    public void paste() {
        String text = Objects.requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
        Path project = document.bindings().project();
        boolean takesEdges = document.isSavedGroup();
        dialogs.attempt(
                "The clipboard holds no components",
                () -> fitted(
                        Relocation.withSameInputs(read(text), originOf(text).orElse(project), project),
                        project,
                        takesEdges),
                clipping ->
                        insert(LibraryCards.typed(clipping, document.catalog().getValue()), "Paste"));
    }

    /** Empty for text from an editor, or from a computer that has a folder which this one lacks. */
    private static Optional<Path> originOf(String text) {
        return text.lines()
                .findFirst()
                .filter(line -> line.startsWith(COPIED_FROM + "file:///"))
                .map(line -> Path.of(URI.create(line.substring(COPIED_FROM.length()))))
                .filter(Files::isDirectory);
    }

    private static Topology read(String text) throws IOException {
        try {
            return Edits.layOutUnplaced(CardSize.LAYOUT)
                    .apply(TopologyFile.parse(Path.of("clipboard"), text).topology());
        } catch (FormatException e) {
            throw new IOException("Copy cards, or the text of a topology file.\n\n" + e.getMessage(), e);
        }
    }

    /** With the project's own saved groups where they are the same, and with a group's edges only in a saved group. */
    private static Topology fitted(Topology clipping, Path project, boolean takesEdges) throws IOException {
        Set<String> edges = clipping.components().stream()
                .filter(card -> !takesEdges && GroupEdge.isOne(card))
                .map(Component::id)
                .collect(toSet());
        Topology cards = Edits.delete(edges, Set.of()).apply(clipping);
        if (!Uses.areIn(cards)) {
            return cards;
        }
        SavedGroups saved = SavedGroups.in(project);
        return saved.applyTo(saved.adoptionOf(cards).apply(cards));
    }

    private Topology selected() {
        document.commitTyping();
        Selection selection = document.selection().get();
        return Clippings.copy(document.topology(), selection.cards(), selection.notes());
    }

    /**
     * Inserts the cards at their own positions if those are in view, or else in the middle of the view, and moves them
     * down until they cover nothing.
     */
    private void insert(Topology clipping, String stepName) {
        document.commitTyping();
        CanvasView canvas = designer.canvas();
        canvas.groups().closeAll();
        List<Position> places = Stream.concat(
                        Uses.drawn(clipping).positions().values().stream(),
                        clipping.notes().stream().map(Note::position))
                .toList();
        Position middle = Inserter.middleOfView(canvas);
        Position shift = places.stream()
                .min(Comparator.comparingInt(Position::x).thenComparingInt(Position::y))
                .filter(first -> places.stream()
                        .noneMatch(
                                at -> canvas.visibleArea().intersects(at.x(), at.y(), CardSize.WIDTH, CardSize.HEIGHT)))
                .map(first -> middle.plus(-first.x(), -first.y()))
                .orElse(new Position(0, 0));
        int down = canvas.diagram()
                .offsetToFreeSpace(
                        places.stream().map(at -> at.plus(shift.x(), shift.y())).toList());
        Topology before = document.topology();
        document.apply(
                Clippings.paste(clipping, shift.x(), shift.y() + down).named(stepName),
                after -> new Selection(
                        Uses.drawn(after).components().stream()
                                .map(Component::id)
                                .filter(id -> !before.hasId(id))
                                .map(id -> after.groupAround(id)
                                        .filter(Group::folded)
                                        .map(Group::id)
                                        .orElse(id))
                                .collect(toSet()),
                        Set.of(),
                        IntStream.range(before.notes().size(), after.notes().size())
                                .boxed()
                                .collect(toSet())));
        canvas.reveal(document.selection().get());
        canvas.requestFocus();
    }
}
