package dev.isobar.app.designer;

import dev.isobar.app.background.Background;
import dev.isobar.app.canvas.CanvasEdits;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Card;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.document.Document;
import dev.isobar.model.Component;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Rectangle2D;

/** Ties a canvas to a document: the canvas shows it, and what the user does there becomes its edits. */
public final class Designer implements CanvasEdits {
    private final Document document;
    private final CanvasView canvas;

    Designer(Document document) {
        this.document = document;
        this.canvas = new CanvasView(document.selection(), Optional.of(this));
        document.checked().subscribe(checked -> canvas.show(Diagrams.of(checked)));
    }

    CanvasView canvas() {
        return canvas;
    }

    @Override
    public void move(Map<String, Position> positions) {
        document.apply(Edits.move(positions));
    }

    @Override
    public void connect(Wire.Id wire) {
        document.apply(Edits.connect(wire));
        document.selection().set(Selection.of(wire));
    }

    /** Lets the pointer, whose button is down, carry a new component to the canvas. */
    public void carry(ComponentType type) {
        Component component = fresh(type);
        canvas.carry(Diagrams.preview(component), position -> add(component, Edits.add(component, position)));
    }

    /** Adds a component after the selected one, wired to it, or else in the middle of the view. */
    public void append(ComponentType type) {
        Component component = fresh(type);
        Diagram diagram = canvas.diagram();
        Optional<Card> before = document.selection()
                .get()
                .onlyCard()
                .map(diagram::card)
                .filter(card -> card.streams().contains(ComponentType.DEFAULT_STREAM)
                        && type.about().role() != ComponentType.Role.SOURCE);
        Rectangle2D view = canvas.visibleArea();
        Position wanted = before.map(card -> card.position().plus(Card.WIDTH + Diagram.GAP, 0))
                .orElse(Diagram.snap(
                        view.getMinX() + (view.getWidth() - Card.WIDTH) / 2,
                        view.getMinY() + (view.getHeight() - Card.HEIGHT) / 2));
        Edit add = Edits.add(component, diagram.freePlace(wanted));
        add(
                component,
                before.map(card -> add.then(
                                Edits.connect(new Wire.Id(card.id(), ComponentType.DEFAULT_STREAM, component.id()))))
                        .orElse(add));
        canvas.reveal(component.id());
    }

    public void deleteSelection() {
        document.commitTyping();
        Selection selection = document.selection().get();
        document.apply(Edits.delete(selection.cards(), selection.wires()));
    }

    void layOut(Background background, Consumer<String> failed) {
        Topology unplaced = document.topology().withPositions(Map.of());
        background.run(
                () -> Edits.layOutUnplaced(Diagram.LAYOUT).apply(unplaced).positions(),
                positions -> {
                    document.apply(new Edit("Lay out", Edits.move(positions).change()));
                    canvas.fit();
                },
                failed);
    }

    private Component fresh(ComponentType type) {
        document.commitTyping();
        return Component.of(document.topology().freeId(type.about().id()), type);
    }

    private void add(Component component, Edit edit) {
        document.apply(edit);
        document.selection().set(Selection.of(component.id()));
        canvas.requestFocus();
    }
}
