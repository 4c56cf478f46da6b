package dev.isobar.app.design.designer;

import static java.util.stream.Collectors.toMap;

import dev.isobar.app.canvas.CanvasEdits;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Diagrams;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.model.Component;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.edit.Arrangement;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.NoteEdits;
import dev.isobar.model.edit.Rewiring;
import dev.isobar.model.group.GroupOutline;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;

/** Ties a canvas to a document: the canvas shows it, and what the user does there becomes its edits. */
public final class Designer implements CanvasEdits {
    private final Document document;
    private final CanvasView canvas;
    private final Inserter inserter;

    public Designer(Document document) {
        this.document = document;
        this.canvas = new CanvasView(document.selection(), Optional.of(this));
        this.inserter = new Inserter(document, canvas);
        document.checked()
                .subscribe(checked -> canvas.groups().show(Diagrams.of(checked), GroupOutline.of(checked.topology())));
    }

    public CanvasView canvas() {
        return canvas;
    }

    @Override
    public void moveSelection(int dx, int dy) {
        Selection selection = folding().shown(document.selection().get());
        Map<String, Position> moved = selection.cards().stream()
                .collect(toMap(
                        id -> id, id -> canvas.diagram().card(id).position().plus(dx, dy)));
        document.apply(Edits.move(moved).then(NoteEdits.move(selection.notes(), dx, dy)));
    }

    @Override
    public void splice(String card, Position at, Wire.Id wire) {
        document.apply(inserter.spliced(card, at, wire));
    }

    @Override
    public void connect(Wire.Id shown) {
        Wire.Id wire = folding().actual(shown);
        document.apply(Edits.connect(wire), topology -> Selection.of(wire));
    }

    @Override
    public void reconnect(Wire.Id before, Wire.Id after) {
        Wire.Id wire = folding().actual(after);
        document.apply(Rewiring.reconnect(folding().actual(before), wire), topology -> Selection.of(wire));
    }

    @Override
    public void askToAdd(Point2D at, Optional<Port> wiredTo) {
        inserter.ask(at, wiredTo);
    }

    @Override
    public void askToAdd(String typed) {
        inserter.ask(typed);
    }

    /**
     * Starts dragging a new component onto the canvas. The mouse button must be down. {@code added} gets the new id.
     */
    public void carry(Component template, Consumer<String> added) {
        inserter.dragIn(template, added);
    }

    /** Adds a component after the selected card or into the selected wire, or else in the middle of the view. */
    public void append(Component template, Consumer<String> added) {
        added.accept(inserter.append(template));
    }

    public void addNote() {
        inserter.addNote();
    }

    public void deleteSelection() {
        remove("Delete");
    }

    public void arrange(Arrangement arrangement) {
        document.commitTyping();
        document.apply(arrangement.of(document.selection().get().cards()));
    }

    Folding folding() {
        return canvas.groups().folding().getValue();
    }

    void remove(String stepName) {
        document.commitTyping();
        Selection selection = document.selection().get();
        document.apply(
                Edits.delete(selection.cards(), selection.wires())
                        .then(NoteEdits.delete(selection.notes()))
                        .named(stepName),
                topology -> Selection.NONE);
    }
}
