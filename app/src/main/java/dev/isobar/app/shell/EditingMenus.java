package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;
import static dev.isobar.app.shell.Menus.items;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.model.edit.Arrangement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** The actions that edit and navigate a drawing, as entries for the menu bar and for the canvas's own menu. */
final class EditingMenus {
    private final ActivePage active;
    private final List<Action> copies;
    private final List<Action> drawing;
    private final ObservableValue<Selection> selection;

    EditingMenus(ActivePage active, Action delete, GroupMenu groups) {
        this.active = active;
        ObservableValue<DrawingEditor> editor = active.editor;
        selection = editor.flatMap(shown -> shown.document().selection());
        ObservableValue<Boolean> movable = selection.map(Selection::isMovable);
        copies = List.of(
                action("Cut", editor, shown -> shown.clipboard().cut())
                        .when(movable)
                        .key("Shortcut+X"),
                action("Copy", editor, shown -> shown.clipboard().copy())
                        .when(movable)
                        .key("Shortcut+C"),
                action("Paste", editor, shown -> shown.clipboard().paste()).key("Shortcut+V"),
                action("Duplicate", editor, shown -> shown.clipboard().duplicate())
                        .when(movable)
                        .key("Shortcut+D"),
                delete);
        drawing = List.of(
                action("Add Component…", editor, shown -> shown.designer().askToAdd(""))
                        .key("Shortcut+K"),
                action("Add Note", editor, DrawingEditor::addNote).key("Shortcut+Shift+K"),
                action("Connect…", editor, shown -> shown.pickers().connect())
                        .when(selection.map(
                                picked -> picked.size() == 1 && picked.notes().isEmpty()))
                        .named(selection.map(picked -> picked.onlyWire().isPresent() ? "Reconnect…" : null))
                        .key("Shortcut+E"),
                action("Edit Properties", editor, DrawingEditor::editSelection).key("F2"),
                action("Edit Connection…", editor, DrawingEditor::editConnection)
                        .when(editor.flatMap(shown -> shown.document()
                                .selection()
                                .map(picked -> picked.onlyCard()
                                        .flatMap(shown.document().topology()::component)
                                        .flatMap(card -> card.type().connectionType())
                                        .isPresent()))),
                action("Remove Connection…", editor, DrawingEditor::removeConnection)
                        .when(active.checked.map(drawing ->
                                drawing.topology().connections().all().findAny().isPresent())));
        ContextMenu menu = new ContextMenu();
        active.designing
                .map(DrawingPage::canvas)
                .subscribe(canvas -> Optional.ofNullable(canvas)
                        .ifPresent(shown -> shown.setOnMenu(at -> {
                            if (menu.getItems().isEmpty()) {
                                Stream.of(drawing(), copies()).forEach(menu.getItems()::addAll);
                                menu.getItems().addAll(drawing.size(), List.of(groups.menu(), new SeparatorMenuItem()));
                            }
                            menu.show(shown.getScene().getWindow(), at.getX(), at.getY());
                        })));
    }

    List<MenuItem> copies() {
        return items(copies);
    }

    List<MenuItem> drawing() {
        return items(drawing);
    }

    List<MenuItem> finding() {
        Menu select = new Menu("Select");
        Map<Side, String> keys = Map.of(Side.LEFT, "Left", Side.RIGHT, "Right", Side.TOP, "Up", Side.BOTTOM, "Down");
        for (boolean adding : List.of(false, true)) {
            for (Side side : Side.values()) {
                String name = (adding ? "Extend Selection " : "Select Next ") + keys.get(side);
                Action next = action(name, active.canvas, canvas -> canvas.selectNext(side, adding))
                        .key((adding ? "Shortcut+Shift+" : "Shortcut+") + keys.get(side));
                select.getItems().add(next.menuItem());
            }
        }
        ObservableValue<DrawingEditor> editor = active.editor;
        return List.of(
                select,
                action("Go to Canvas", editor, DrawingEditor::focusCanvas)
                        .key("F6")
                        .menuItem(),
                action("Find in Drawing…", editor, shown -> shown.pickers().find())
                        .key("Shortcut+F")
                        .menuItem(),
                action("Quick Fix…", editor, shown -> shown.pickers().quickFix())
                        .when(editor.flatMap(shown -> shown.document().fixes())
                                .map(fixes -> !fixes.values().stream().allMatch(List::isEmpty)))
                        .key("Shortcut+Period")
                        .menuItem());
    }

    MenuItem arranging() {
        return Menus.menu(
                "Arrange",
                items(Stream.of(Arrangement.values()).map(this::arrange).toList()));
    }

    private Action arrange(Arrangement way) {
        return action(way.label(), active.editor, editor -> editor.designer().arrange(way))
                .when(selection.map(picked -> picked.cards().size() >= way.fewest()));
    }
}
