package dev.isobar.app.design.designer;

import static dev.isobar.app.kit.control.Nodes.tile;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Diagrams;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.picker.Picker;
import dev.isobar.app.kit.picker.PickerItem;
import dev.isobar.model.Component;
import dev.isobar.model.Note;
import dev.isobar.model.Position;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.NoteEdits;
import dev.isobar.model.edit.Rewiring;
import dev.isobar.model.layout.CardSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;

/** Puts new components and notes on a drawing. Each is one undo step with its wires. */
record Inserter(Document document, CanvasView canvas) {

    void dragIn(Component wanted, Consumer<String> added) {
        Component component = fresh(wanted);
        canvas.dragIn(Diagrams.preview(component), (at, wire) -> {
            add(component, at, wire.map(under -> spliced(component.id(), at, under)));
            added.accept(component.id());
        });
    }

    /** Returns the new component's id. */
    String append(Component template) {
        Component component = fresh(template);
        DiagramCard card = Diagrams.preview(component);
        Diagram diagram = canvas.diagram();
        Selection selection = folding().shown(document.selection().get());
        Optional<Wire.Id> wire = selection
                .onlyWire()
                .filter(selected ->
                        card.canSplice() && diagram.wiresAt(selected.to()).anyMatch(selected::equals));
        if (wire.isPresent()) {
            Position to = diagram.card(wire.get().to()).position();
            Position at = to.x() > diagram.card(wire.get().from()).position().x() ? to : diagram.freePlace(to);
            add(component, at, Optional.of(spliced(component.id(), at, wire.get())));
        } else {
            Optional<Port> after = selection
                    .onlyCard()
                    .flatMap(id -> diagram.card(id).resultPort())
                    .filter(port -> card.takesInput());
            Position wanted = after.map(
                            port -> diagram.card(port.card()).position().plus(CardSize.WIDTH + CardSize.GAP, 0))
                    .orElse(middleOfView(canvas));
            add(
                    component,
                    diagram.freePlace(wanted),
                    after.map(port -> connect(port.wireTo(Port.input(component.id())))));
        }
        canvas.reveal(component.id());
        return component.id();
    }

    void ask(String typed) {
        picker(template -> true, this::append).show(typed);
    }

    void ask(Point2D point, Optional<Port> wiredTo) {
        double left = wiredTo.map(port -> port.isInput() ? 1.0 : 0.0).orElse(0.5) * CardSize.WIDTH;
        Position at = Diagram.snap(point.getX() - left, point.getY() - CardSize.HEIGHT / 2.0);
        Predicate<Component> fits = template ->
                wiredTo.stream().allMatch(port -> wire(port, template).isPresent());
        Picker picker = picker(fits, template -> {
            Component component = fresh(template);
            add(component, at, wiredTo.flatMap(port -> wire(port, component)).map(this::connect));
            canvas.reveal(component.id());
        });
        picker.showAt(canvas.inScene(point));
    }

    void addNote() {
        document.commitTyping();
        canvas.groups().closeAll();
        Selection note = Selection.ofNote(document.topology().notes().size());
        Position wanted = folding()
                .shown(document.selection().get())
                .onlyCard()
                .map(id -> canvas.diagram().card(id).position())
                .orElse(middleOfView(canvas));
        document.apply(NoteEdits.add(new Note("", canvas.diagram().freePlace(wanted))), topology -> note);
        canvas.reveal(note);
    }

    Edit spliced(String id, Position at, Wire.Id wire) {
        return Rewiring.splice(id, folding().actual(wire))
                .then(Edits.move(canvas.diagram().roomFor(id, at, wire)));
    }

    private Edit connect(Wire.Id shown) {
        return Edits.connect(folding().actual(shown));
    }

    private Folding folding() {
        return canvas.groups().folding().getValue();
    }

    /** Where a card would be in the middle of the view. */
    static Position middleOfView(CanvasView canvas) {
        Rectangle2D view = canvas.visibleArea();
        return Diagram.snap(
                view.getMinX() + (view.getWidth() - CardSize.WIDTH) / 2,
                view.getMinY() + (view.getHeight() - CardSize.HEIGHT) / 2);
    }

    /** The wire between a port and a new component, if that has a port to fit. */
    private static Optional<Wire.Id> wire(Port port, Component component) {
        DiagramCard card = Diagrams.preview(component);
        return (port.isInput() ? card.resultPort() : card.inputs().stream().findFirst()).map(port::wireTo);
    }

    private Picker picker(Predicate<Component> fits, Consumer<Component> choose) {
        List<PickerItem> items = new ArrayList<>();
        List<Component> templates = Stream.concat(
                        document.catalog().getValue().types().stream().map(Component::of),
                        GroupActions.templates(document).stream())
                .toList();
        for (Component template : templates) {
            ComponentType.About about = template.type().about();
            if (fits.test(template)) {
                Supplier<Optional<Node>> icon = () -> Optional.of(tile(about.icon(), about.role()));
                items.add(new PickerItem(about.name(), about.summary(), "", icon, () -> choose.accept(template)));
            }
        }
        return new Picker(canvas.getScene(), "Add a component", items);
    }

    private Component fresh(Component template) {
        document.commitTyping();
        canvas.groups().closeAll();
        return template.withId(document.topology().freeId(template.id()));
    }

    private void add(Component component, Position at, Optional<Edit> wiring) {
        Edit add = Edits.add(component, at);
        document.add(component.id(), wiring.map(add::then).orElse(add));
        canvas.requestFocus();
    }
}
