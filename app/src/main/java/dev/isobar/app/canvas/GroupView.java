package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Folding;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.model.group.GroupOutline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;

/**
 * Shows a canvas's groups folded, framed or from the inside. Those who use the canvas deal in actual cards and wires,
 * and its gestures in those that are shown; this keeps the two selections in step.
 */
public final class GroupView {
    private final CanvasView canvas;
    private final ObjectProperty<Selection> selection;
    private final ObjectProperty<Selection> picked;
    private final ObjectProperty<Folding> folding = new SimpleObjectProperty<>(Folding.NONE);
    /** The groups that were folded or unfolded on a canvas that cannot change its drawing. */
    private final Map<String, Boolean> foldedHere = new HashMap<>();

    private Diagram actual = Diagram.EMPTY;
    private List<GroupOutline> groups = List.of();
    private Map<String, String> flags = Map.of();
    private BiConsumer<String, Boolean> onFold = this::foldHere;
    private boolean inStep = true;

    GroupView(CanvasView canvas, ObjectProperty<Selection> selection) {
        this.canvas = canvas;
        this.selection = selection;
        picked = new SimpleObjectProperty<>(selection.get());
        selection.subscribe((before, now) -> mirror(() -> {
            bringIntoView(now);
            picked.set(folding.get().shown(now));
        }));
        picked.subscribe((before, now) -> {
            mirror(() -> selection.set(folding.get().actual(now)));
            // Text that was being typed is applied when the selection changes, and that can change it again.
            mirror(() -> picked.set(folding.get().shown(selection.get())));
        });
    }

    public void show(Diagram diagram, List<GroupOutline> outlines) {
        if (!diagram.equals(actual) || !outlines.equals(groups)) {
            actual = diagram;
            groups = outlines;
            draw(openedId());
        }
    }

    public ObservableValue<Folding> folding() {
        return folding;
    }

    /** Called with a group's id when the user folds or unfolds it. Without a listener, only this canvas changes. */
    public void setOnFold(BiConsumer<String, Boolean> listener) {
        onFold = listener;
    }

    /** Shows the inside of a folded group. */
    public void open(String id) {
        selection.set(Selection.NONE);
        goTo(Optional.of(id));
        canvas.requestFocus();
    }

    /** Goes back to where the open group is one card, and selects that. */
    public void close() {
        openedId().ifPresent(id -> {
            goTo(folding.get().levelOf(List.of(id)));
            selection.set(Selection.of(id));
            canvas.requestFocus();
        });
    }

    /** Goes back to the whole drawing. */
    public void closeAll() {
        while (openedId().isPresent()) {
            close();
        }
    }

    /** Says which group is open, and leads back. It takes no room while none is. */
    public Node bar() {
        Label where = label("");
        Node unfold =
                new Action("Unfold", () -> openedId().ifPresent(id -> onFold.accept(id, false))).button(Styles.SMALL);
        HBox bar = styled(
                row(
                        "notice",
                        new Action("Back", this::close).icon("fth-arrow-left").button(Styles.SMALL),
                        where,
                        unfold),
                "group-bar");
        folding.subscribe(now -> {
            Nodes.show(bar, now.opened().isPresent());
            now.opened().ifPresent(group -> {
                where.setText("Inside " + group.id()
                        + group.savedGroup().map(name -> ", a use of " + name).orElse(""));
                Nodes.show(unfold, group.savedGroup().isEmpty());
            });
        });
        return bar;
    }

    ObjectProperty<Selection> selection() {
        return selection;
    }

    ObjectProperty<Selection> picked() {
        return picked;
    }

    boolean isInside() {
        return openedId().isPresent();
    }

    /** Opens the selected group if it is folded, and folds it if not. False if no group is selected. */
    boolean toggleSelected() {
        Selection now = picked.get();
        Optional<GroupOutline> folded = folding.get().foldedGroups().stream()
                .filter(group -> now.equals(Selection.of(group.id())))
                .findFirst();
        Optional<GroupOutline> framed = folding.get().framedGroups().stream()
                .filter(group -> now.size() > 1 && now.cards().equals(Set.copyOf(group.members())))
                .findFirst();
        folded.ifPresent(group -> open(group.id()));
        framed.ifPresent(group -> onFold.accept(group.id(), true));
        return folded.isPresent() || framed.isPresent();
    }

    /** A flag on a card that is folded away goes on its group. */
    void flag(Map<String, String> words) {
        flags = Map.copyOf(words);
        Map<String, String> shown = new HashMap<>();
        words.forEach((card, word) -> folding.get().shown(card).ifPresent(id -> shown.put(id, word)));
        canvas.layer().flag(shown);
    }

    private Optional<String> openedId() {
        return folding.get().opened().map(GroupOutline::id);
    }

    private void foldHere(String id, boolean folded) {
        foldedHere.put(id, folded);
        draw(Optional.empty());
    }

    private void bringIntoView(Selection wanted) {
        wanted.onlyCard()
                .map(List::of)
                .or(() -> wanted.onlyWire().map(wire -> List.of(wire.from(), wire.to())))
                .or(() -> wanted.onlyNote().map(note -> List.of()))
                .ifPresent(ids -> goTo(folding.get().levelOf(ids)));
    }

    private void goTo(Optional<String> level) {
        if (!level.equals(openedId())) {
            draw(level);
        }
    }

    private void draw(Optional<String> level) {
        Optional<String> before = openedId();
        Folding next = new Folding(
                actual,
                groups.stream()
                        .map(group -> group.withFolded(foldedHere.getOrDefault(group.id(), group.folded())))
                        .toList(),
                level);
        canvas.show(next.shown());
        canvas.layer().showGroups(next);
        folding.set(next);
        flag(flags);
        mirror(() -> picked.set(next.shown(selection.get())));
        if (!before.equals(openedId())) {
            canvas.fit();
        }
    }

    /** Sets one selection from the other, which must not be set back in turn. */
    private void mirror(Runnable change) {
        if (inStep) {
            inStep = false;
            try {
                change.run();
            } finally {
                inStep = true;
            }
        }
    }
}
