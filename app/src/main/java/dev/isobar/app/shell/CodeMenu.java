package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;
import static dev.isobar.app.shell.Menus.items;

import dev.isobar.app.design.code.CodeEditor;
import dev.isobar.app.design.code.CodePage;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.code.EditorCommand;
import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.design.document.DocumentSaver;
import dev.isobar.app.design.own.IdeDialog;
import dev.isobar.app.design.own.LibraryDialog;
import dev.isobar.app.design.own.NewCodeDialog;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.model.Component;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.own.JavaStepType;
import dev.isobar.model.own.JavaType;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;

/** The actions on the user's own code. */
record CodeMenu(
        ActivePage active,
        Pages pages,
        DocumentSaver saver,
        Function<DrawingEditor, NewCodeDialog> newCodeDialog,
        Function<DrawingEditor, LibraryDialog> libraryDialog,
        CodePages codePages,
        IdeDialog ideDialog) {

    /** The entries that create a class on Isobar's API. */
    List<MenuItem> newApiClasses() {
        return items(
                start("New Source…", JavaSourceType.TYPE),
                start("New Step…", JavaStepType.TYPE),
                start("New Stateful Bolt…", JavaKeyedStepType.TYPE),
                start("New Sink…", JavaSinkType.TYPE));
    }

    /** The entries that create a class or script on Storm's own API. */
    List<MenuItem> newStormClasses() {
        Action grouping = inProject("New Grouping…", page -> newCode(page).grouping())
                .when(active.drawing
                        .flatMap(page -> page.document().selection())
                        .map(selection -> selection.onlyWire().isPresent()));
        return items(
                start("New Spout…", JavaType.SPOUT),
                start("New Bolt…", JavaType.BOLT),
                start("New Windowed Bolt…", JavaType.WINDOWED_BOLT),
                grouping);
    }

    List<MenuItem> libraries() {
        return items(inProject(
                "Add Library…", page -> libraryDialog.apply(page.editor()).show()));
    }

    List<MenuItem> navigation() {
        return items(
                action("Open Code", active.designing, page -> ownCard(page).ifPresent(page.editor()::openCode))
                        .when(active.designing.flatMap(page -> page.document()
                                .selection()
                                .map(selection -> ownCard(page).isPresent())))
                        .key("F4"),
                inProject("Open Project in IDE", page -> whenSaved(page, ideDialog::open))
                        .key("Shortcut+Shift+I"),
                inProject("Choose IDE…", page -> whenSaved(page, ideDialog::choose)));
    }

    /** For the expression that has the focus, or else the file in front. */
    List<MenuItem> editing() {
        ObservableValue<Node> focus = pages.view().sceneProperty().flatMap(Scene::focusOwnerProperty);
        ObservableValue<CodeEditor> editor = Bindings.createObjectBinding(
                () -> Optional.ofNullable(focus.getValue())
                        .flatMap(CodeEditor::of)
                        .orElseGet(() -> active.page.getValue() instanceof CodePage file ? file.editor() : null),
                focus,
                active.page);
        return items(Stream.of(EditorCommand.values())
                .map(command -> {
                    Action action = action(command.label(), editor, shown -> shown.run(command))
                            .when(editor.map(shown -> shown.can(command)));
                    // A window has one entry for a key, and Find in Drawing has this one. The editor takes the key
                    // first.
                    return command == EditorCommand.FIND ? action : action.key(command.key());
                })
                .toList());
    }

    /** The other IDE reads the disk. */
    private void whenSaved(DrawingPage page, Consumer<Path> work) {
        Path project = page.bindings().project();
        Runnable saveCode = () -> codePages.saveAll(project, () -> work.accept(project));
        page.document().commitTyping();
        if (page.document().unsaved().getValue()) {
            saver.save(page.document(), saveCode);
        } else {
            saveCode.run();
        }
    }

    private static Optional<String> ownCard(DrawingPage page) {
        return page.document()
                .selection()
                .get()
                .onlyCard()
                .flatMap(page.document().topology()::component)
                .filter(card -> card.type().origin().isOwnCode())
                .map(Component::id);
    }

    private Action start(String name, ClassType kind) {
        return inProject(name, page -> newCode(page).component(kind));
    }

    private NewCodeDialog newCode(DrawingPage page) {
        pages.show(page);
        return newCodeDialog.apply(page.editor());
    }

    /** A drawing that was never saved has no folder for code, so it is saved first. */
    private Action inProject(String name, Consumer<DrawingPage> work) {
        return action(name, active.drawing, page -> {
            if (page.document().file().isPresent()) {
                work.accept(page);
            } else {
                saver.save(page.document(), () -> work.accept(page));
            }
        });
    }
}
