package dev.isobar.app.design.inspector;

import static dev.isobar.app.kit.control.Nodes.column;

import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.control.Scrolling;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FileChoosers;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.compiler.project.ComponentFinder;
import dev.isobar.model.Note;
import dev.isobar.model.Place;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.NoteEdits;
import dev.isobar.workflows.build.Connections;
import dev.isobar.workflows.build.DrawingBuilder;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Shows the form of a document's selection. */
public final class Inspector extends StackPane {
    private final Document document;
    private final FileChoosers choosers;
    private final Connections connections;
    private final Background background;
    private final ExpressionEntry.Maker expressions;
    private final ComponentFinder finder;
    private final Set<String> openFolds = new HashSet<>();
    private Consumer<String> openCode = card -> {};
    private Function<String, List<Action>> groupActions = group -> List.of();
    private Consumer<Place> goTo = place -> {};
    private Form form;
    private Selection shown = Selection.NONE;
    private Optional<ComponentType> typeShown = Optional.empty();
    private boolean renaming;
    private Optional<StormConfig> stormConfig = Optional.empty();

    public Inspector(
            Document document,
            FileChoosers choosers,
            DrawingBuilder builder,
            Connections connections,
            Background background) {
        this.connections = connections;
        this.document = document;
        this.choosers = choosers;
        this.background = background;
        this.expressions = new ExpressionEntry.Maker(builder.assistant(), background, place -> goTo.accept(place));
        this.finder = builder.finder();
        this.form = new Form(document);
        getStyleClass().add("inspector");
        Nodes.once(sceneProperty().map(any -> true).orElse(false), () -> {
            build();
            document.selection().subscribe(this::followSelection);
        });
        document.checked().subscribe(this::refresh);
        document.fixes().subscribe(this::refresh);
        sceneProperty().subscribe(scene -> {
            if (scene != null && stormConfig.isEmpty()) {
                loadConfigKeys(builder);
            }
        });
    }

    private void loadConfigKeys(DrawingBuilder builder) {
        // A failure is ignored here: it only turns off completion, and the checks report it.
        background.run(
                builder::stormConfig,
                keys -> {
                    stormConfig = Optional.of(keys);
                    refresh();
                },
                failure -> {});
    }

    /** Called with the id of a card whose code the user wants to see. */
    public void setOnOpenCode(Consumer<String> listener) {
        openCode = listener;
    }

    /** Gives what can be done with a group, or with a use of a saved group, by its id. */
    public void setGroupActions(Function<String, List<Action>> actions) {
        groupActions = actions;
    }

    /** Called with the place where a field that the user asks about is made. */
    public void setOnGoTo(Consumer<Place> listener) {
        goTo = listener;
    }

    /** Called on Esc, unless Esc reverted text that was being typed. */
    public void setOnLeave(Runnable listener) {
        setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
                listener.run();
            }
        });
    }

    /** Puts the cursor into the editor of a place, or else into the form's first. */
    public void focus(Optional<Place> place) {
        if (getScene() != null) {
            focusIn(this, place);
        }
    }

    /** Opens the named connection of the selected card, or makes one from its settings. */
    public void editConnection(Dialogs dialogs) {
        document.commitTyping();
        document.selection()
                .get()
                .onlyCard()
                .flatMap(document.checkedNow()::component)
                .filter(card -> card.type().connectionType().isPresent())
                .ifPresent(card -> new ConnectionDialog(
                                new EditedComponent(document, card, this::rename, expressions),
                                this::componentForm,
                                dialogs,
                                connections)
                        .show());
    }

    public void removeConnection(Dialogs dialogs) {
        document.commitTyping();
        new ConnectionRemoval(document, dialogs, connections).show();
    }

    static void focusIn(Parent form, Optional<Place> place) {
        form.getScene().getRoot().applyCss();
        form.getScene().getRoot().layout();
        Node within = form.lookupAll(".place").stream()
                .filter(editor -> editor.isVisible() && place.equals(Optional.ofNullable(editor.getUserData())))
                .min(Comparator.comparingDouble(
                        editor -> editor.getLayoutBounds().getHeight()))
                .orElse(form);
        Fold.reveal(within);
        form.getScene().getRoot().applyCss();
        form.getScene().getRoot().layout();
        Optional.ofNullable(within.lookup(".radio-button:selected"))
                .or(() -> editorsIn(within).findFirst())
                .or(() -> Optional.ofNullable(within.lookup(".button")))
                .ifPresent(editor -> {
                    editor.requestFocus();
                    Scrolling.reveal(editor);
                });
    }

    /** In reading order. */
    private static Stream<Node> editorsIn(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (Stream.of("text-input", "check-box", "combo-box").anyMatch(node.getStyleClass()::contains)) {
            return Stream.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(Inspector::editorsIn)
                : Stream.empty();
    }

    private void refresh() {
        if (renaming) {
            return;
        }
        if (shown.equals(document.selection().get()) && !typeShown.equals(selectedType())) {
            // The card's library has come, gone or changed.
            build();
        } else {
            form.refresh();
        }
    }

    private Optional<ComponentType> selectedType() {
        return shown.onlyCard().flatMap(document.checkedNow()::component).map(CheckedComponent::type);
    }

    private void followSelection() {
        Selection now = document.selection().get();
        if (!renaming && !shown.equals(now)) {
            document.commitTyping();
            build();
        }
    }

    private void build() {
        shown = document.selection().get();
        typeShown = selectedType();
        form = new Form(document, openFolds);
        VBox content = new GroupForms(document, this::rename, groupActions)
                .build(form, shown)
                .or(() -> shown.onlyCard()
                        .flatMap(document.checkedNow()::component)
                        .map(card -> new EditedComponent(document, card, this::rename, expressions))
                        .map(edited -> componentForm(edited).build(form, () -> stormConfig)))
                .or(() -> shown.onlyWire()
                        .flatMap(document.topology()::wire)
                        .map(wire -> new WireForm(document, wire).build(form)))
                .or(() -> shown.onlyNote().map(this::noteForm))
                .orElseGet(() -> shown.size() > 1
                        ? Nodes.placeholder(
                                "fth-layers",
                                shown.size() + " selected",
                                "Drag them to move them together. The Edit menu groups, copies and aligns them. Select one to edit it.")
                        : new TopologyForm(document).build(form, () -> stormConfig));
        getChildren().setAll(Nodes.scrolling(content));
        form.refresh();
    }

    private ComponentForm componentForm(EditedComponent edited) {
        FileEditor files = new FileEditor(edited, choosers, connections, background);
        ClassForm classForm = new ClassForm(edited, finder, background, id -> openCode.accept(id));
        return new ComponentForm(
                edited,
                files,
                classForm,
                connections,
                background,
                () -> editConnection(new Dialogs(getScene().getWindow(), background)));
    }

    private VBox noteForm(int index) {
        return column(
                "form",
                Form.heading(
                        Form.icon("fth-file-text"), "Note", "For readers; Storm never sees it. Esc ends the typing."),
                form.prose(
                        "Note",
                        () -> document.topology().notes().stream()
                                .skip(index)
                                .findFirst()
                                .map(Note::text)
                                .orElse(""),
                        text -> document.apply(NoteEdits.setText(index, text))));
    }

    /** Keeps the form, and with it the cursor, although the selected id changes. */
    private void rename(String id, String newId) {
        boolean selected = document.selection().get().equals(Selection.of(id));
        renaming = true;
        document.rename(
                id,
                newId,
                topology ->
                        selected ? Selection.of(newId) : document.selection().get());
        shown = selected ? Selection.of(newId) : shown;
        renaming = false;
        form.refresh();
    }
}
