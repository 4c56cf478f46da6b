package dev.isobar.app.design.designer;

import static java.util.stream.Collectors.toSet;

import dev.isobar.app.canvas.GroupView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.Topology;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.GroupEdits;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What the user can do with the groups of one drawing. */
public final class GroupActions {
    private final Document document;
    private final GroupView view;
    private final Dialogs dialogs;
    private Consumer<Path> openFile = file -> {};

    /** Something to do with one group, or with one use of a saved group. */
    public enum Command {
        OPEN("Open Group", "fth-log-in"),
        FOLD("Fold Group", "fth-minimize-2"),
        UNFOLD("Unfold Group", "fth-maximize-2"),
        UNGROUP("Ungroup", "fth-grid"),
        SAVE("Save Group for Reuse…", Use.ICON),
        EDIT("Edit Saved Group", "fth-edit-2"),
        DETACH("Detach from Saved Group", "fth-scissors");

        private final String label;
        private final String icon;

        Command(String label, String icon) {
            this.label = label;
            this.icon = icon;
        }

        public String label() {
            return label;
        }
    }

    GroupActions(Document document, GroupView view, Dialogs dialogs) {
        this.document = document;
        this.view = view;
        this.dialogs = dialogs;
        view.setOnFold(this::setFolded);
    }

    /** Called with the file of a saved group that the user wants to edit. */
    public void setOnOpenFile(Consumer<Path> listener) {
        openFile = listener;
    }

    /** The cards that a drawing can add besides its catalog's: a use of each saved group, and a saved group's edges. */
    public static List<Component> templates(Document document) {
        boolean isGroup = document.isSavedGroup();
        return Stream.concat(
                        GroupEdge.TYPES.stream().filter(type -> isGroup).map(Component::of),
                        document.savedGroups().getValue().all().stream()
                                .filter(saved -> !isGroup
                                        || !saved.name()
                                                .equals(document.topology().name()))
                                .map(Use::cardOf))
                .toList();
    }

    public boolean canGroup() {
        return !document.selection().get().cards().isEmpty()
                && view.folding()
                        .getValue()
                        .opened()
                        .flatMap(GroupOutline::savedGroup)
                        .isEmpty();
    }

    public void groupSelection() {
        document.commitTyping();
        String id = document.topology().freeId("group");
        document.apply(GroupEdits.group(id, document.selection().get().cards()), topology -> Selection.of(id));
    }

    /** Does it with the selected group or use, or else with the one that the selection is in. */
    public void run(Command command) {
        document.commitTyping();
        subject(command).ifPresent(id -> run(command, id));
    }

    public boolean canRun(Command command) {
        return subject(command).isPresent();
    }

    /** All that can be done with one group or use. */
    List<Action> actionsOn(String id) {
        return Stream.of(Command.values())
                .filter(command -> applies(command, id))
                .map(command -> new Action(command.label, () -> run(command)).icon(command.icon))
                .toList();
    }

    private Optional<String> subject(Command command) {
        Topology topology = document.topology();
        Set<String> selected = document.selection().get().cards();
        Set<String> cards = selected.isEmpty()
                ? view.folding().getValue().opened().stream()
                        .map(GroupOutline::id)
                        .collect(toSet())
                : selected;
        UnaryOperator<String> use = id -> Uses.drawnId(topology, id);
        UnaryOperator<String> group =
                id -> topology.groupAround(use.apply(id)).map(Group::id).orElse(id);
        return Stream.of(UnaryOperator.<String>identity(), use, group)
                .map(around -> cards.stream().map(around).distinct().toList())
                .filter(ids -> ids.size() == 1 && applies(command, ids.get(0)))
                .map(ids -> ids.get(0))
                .findFirst();
    }

    private boolean applies(Command command, String id) {
        Topology topology = document.topology();
        Optional<Group> group = topology.group(id);
        return switch (command) {
            case OPEN ->
                GroupOutline.named(topology, id).filter(GroupOutline::folded).isPresent()
                        && view.folding().getValue().shown(id).equals(Optional.of(id));
            case FOLD -> group.filter(known -> !known.folded()).isPresent();
            case UNFOLD -> group.filter(Group::folded).isPresent();
            case UNGROUP, SAVE -> group.isPresent();
            case EDIT -> savedGroupOf(id).isPresent();
            case DETACH -> topology.uses().named(id).isPresent();
        };
    }

    private Optional<String> savedGroupOf(String id) {
        return document.topology()
                .component(id)
                .flatMap(Use::in)
                .map(Use::group)
                .or(() -> GroupOutline.named(document.topology(), id).flatMap(GroupOutline::savedGroup));
    }

    private void run(Command command, String id) {
        switch (command) {
            case OPEN -> view.open(id);
            case FOLD -> setFolded(id, true);
            case UNFOLD -> setFolded(id, false);
            case UNGROUP -> showingCards(id, GroupEdits.ungroup(id));
            case SAVE -> new SaveGroupDialog(document, id, dialogs).show();
            case EDIT -> edit(savedGroupOf(id).orElseThrow());
            case DETACH ->
                document.apply(
                        GroupEdits.detach(id), topology -> topology.hasId(id) ? Selection.of(id) : Selection.NONE);
        }
    }

    private void setFolded(String id, boolean folded) {
        document.commitTyping();
        if (folded) {
            document.apply(GroupEdits.setFolded(id, true), topology -> Selection.of(id));
        } else {
            showingCards(id, GroupEdits.setFolded(id, false));
        }
    }

    private void showingCards(String id, Edit edit) {
        Selection cards = new Selection(GroupEdits.cardsOf(document.topology(), Set.of(id)), Set.of(), Set.of());
        document.apply(edit, topology -> cards);
    }

    private void edit(String name) {
        Topology topology = document.topology();
        Path project = document.bindings().project();
        dialogs.attempt(
                "Cannot open " + name,
                () -> {
                    SavedGroups.writeMissing(topology, project);
                    return SavedGroups.fileOf(project, name);
                },
                openFile);
    }
}
