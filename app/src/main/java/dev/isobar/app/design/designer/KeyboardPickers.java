package dev.isobar.app.design.designer;

import static dev.isobar.app.kit.control.Nodes.tile;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.picker.Picker;
import dev.isobar.app.kit.picker.PickerItem;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.QuickFixes;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.scene.Node;

/** The pickers that find, connect and fix cards without a mouse. */
public final class KeyboardPickers {
    private final Document document;
    private final Designer designer;
    private final CanvasView canvas;

    KeyboardPickers(Document document, Designer designer) {
        this.document = document;
        this.designer = designer;
        this.canvas = designer.canvas();
    }

    /** Finds a card by its name, type, settings or fields, a wire by its ends or grouping, and a note by its text. */
    public void find() {
        document.commitTyping();
        Diagram diagram = designer.folding().everything();
        List<PickerItem> items = new ArrayList<>();
        for (DiagramCard card : diagram.cards().values()) {
            String detail = Stream.concat(Stream.of(card.kind(), card.summary(), card.fields()), settingsOf(card.id()))
                    .filter(text -> !text.isBlank())
                    .distinct()
                    .collect(joining(" · "));
            Supplier<Optional<Node>> icon = () -> Optional.of(tile(card.icon(), card.role()));
            items.add(new PickerItem(card.id(), detail, "", icon, selecting(Selection.of(card.id()))));
        }
        for (DiagramWire wire : diagram.links()) {
            items.add(new PickerItem(Captions.of(wire.id()), wire.label(), "wire", selecting(Selection.of(wire.id()))));
        }
        for (int index = 0; index < diagram.notes().size(); index++) {
            String text = oneLine(diagram.notes().get(index).text());
            items.add(new PickerItem(text, "", "note", selecting(Selection.ofNote(index))));
        }
        show("Find in the drawing", items.stream());
    }

    /** Offers each wire that the selected card could have, or each other end for the selected wire. */
    public void connect() {
        document.commitTyping();
        Selection selection = designer.folding().shown(document.selection().get());
        selection
                .onlyCard()
                .map(canvas.diagram()::card)
                .ifPresent(card -> showWires("Connect " + card.id(), card.ports().stream(), designer::connect));
        selection
                .onlyWire()
                .ifPresent(wire -> showWires(
                        "Reconnect " + Captions.of(wire),
                        Stream.of(Port.startOf(wire), Port.input(wire.to())),
                        other -> designer.reconnect(wire, other)));
    }

    /** Lists the quick fixes, with those of the selected cards first. */
    public void quickFix() {
        Set<String> selected = document.selection().get().cards();
        Map<Problem, List<Edit>> fixes = document.fixes().getValue();
        Stream<PickerItem> items = document.checkedNow().problems().stream()
                .sorted(Comparator.comparing(problem ->
                        problem.place().owner().filter(selected::contains).isEmpty()))
                .flatMap(problem -> fixes.getOrDefault(problem, List.of()).stream()
                        .map(fix -> new PickerItem(
                                fix.name(), oneLine(problem.sentence()), "", () -> document.apply(fix))));
        show("Quick fix", items);
    }

    private void showWires(String prompt, Stream<Port> ends, Consumer<Wire.Id> choose) {
        Diagram diagram = canvas.diagram();
        Set<Wire.Id> drawn = diagram.links().stream().map(DiagramWire::id).collect(toSet());
        Stream<PickerItem> items = ends.flatMap(end -> diagram.cards().values().stream()
                        .flatMap(card -> card.portsFacing(end).stream())
                        .map(end::wireTo))
                .distinct()
                .filter(wire -> !drawn.contains(wire))
                .sorted(Comparator.comparing(wire -> wire.from().equals(wire.to())))
                .map(wire -> {
                    Schema fields = diagram.schemas().getOrDefault(Port.startOf(wire), Schema.EMPTY);
                    return new PickerItem(Captions.of(wire), String.join(", ", fields.names()), "", () -> {
                        choose.accept(wire);
                        canvas.requestFocus();
                    });
                });
        show(prompt, items);
    }

    private Stream<String> settingsOf(String id) {
        return document.topology().component(id).stream()
                .flatMap(component -> component.type().properties().stream()
                        .filter(property -> component.properties().containsKey(property.key()))
                        .map(component::value))
                .flatMap(value -> QuickFixes.texts(value).stream())
                .map(KeyboardPickers::oneLine);
    }

    private Runnable selecting(Selection found) {
        return () -> {
            document.selection().set(found);
            canvas.reveal(found);
            canvas.requestFocus();
        };
    }

    private void show(String prompt, Stream<PickerItem> items) {
        new Picker(canvas.getScene(), prompt, items.toList()).show();
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ");
    }
}
