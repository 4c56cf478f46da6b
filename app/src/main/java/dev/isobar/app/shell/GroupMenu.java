package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;

import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.design.designer.GroupActions;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.explorer.ProjectExplorer;
import dev.isobar.app.design.palette.Palette;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.model.group.Use;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.MenuItem;

/** The actions on groups, and the saved groups in the palette and the explorer. */
final class GroupMenu {
    private final List<Action> actions = new ArrayList<>();

    GroupMenu(ActivePage active, Palette palette, ProjectExplorer explorer, Consumer<Path> openFile) {
        ObservableValue<DrawingEditor> editor = active.editor;
        editor.subscribe(() -> ActivePage.with(editor, shown -> shown.groups().setOnOpenFile(openFile)));
        actions.add(action("Group Cards", editor, shown -> {
                    shown.groups().groupSelection();
                    shown.editSelection();
                })
                .when(whether(editor, GroupActions::canGroup))
                .key("Shortcut+G"));
        for (GroupActions.Command command : GroupActions.Command.values()) {
            Action action = action(
                            command.label(), editor, shown -> shown.groups().run(command))
                    .when(whether(editor, groups -> groups.canRun(command)));
            actions.add(command == GroupActions.Command.UNGROUP ? action.key("Shortcut+Shift+G") : action);
        }
        actions.add(
                action("Leave Group", active.canvas, canvas -> canvas.groups().close())
                        .when(active.canvas
                                .flatMap(canvas -> canvas.groups().folding())
                                .map(now -> now.opened().isPresent())));
        ObservableValue<Document> document = active.drawing.map(DrawingPage::document);
        document.flatMap(Document::savedGroups)
                .subscribe((before, now) ->
                        ActivePage.with(document, shown -> shown.file().ifPresent(explorer::show)));
        document.flatMap(shown -> shown.savedGroups().map(any -> GroupActions.templates(shown)))
                .orElse(List.of())
                .subscribe(cards -> palette.setGroups(cards.stream()
                        .map(card -> new Palette.Entry(
                                card.type().about(), card.type() instanceof Use ? "Saved groups" : "This group", card))
                        .toList()));
    }

    MenuItem menu() {
        return Menus.menu("Groups", Menus.items(actions));
    }

    /** Asked again whenever the selection, the drawing or the open group changes. */
    private static ObservableValue<Boolean> whether(
            ObservableValue<DrawingEditor> editor, Predicate<GroupActions> test) {
        return editor.flatMap(shown -> javafx.beans.binding.Bindings.createBooleanBinding(
                () -> test.test(shown.groups()),
                shown.document().selection(),
                shown.designer().canvas().groups().folding()));
    }
}
