package dev.isobar.app.shell;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.preview.TuplesPane;
import dev.isobar.app.design.problems.ProblemsPane;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.tap.TapPane;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.app.shell.run.BuildPane;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.workflows.build.Previews;
import dev.isobar.workflows.trace.Lead;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/**
 * Problems, Build and other tabs, below the active page. The pane opens by itself when Run or an error has something to
 * show.
 */
final class BottomPane {
    private static final double TALL_SHARE = 0.36;

    /** What a tall tab gets even where the drawing needs the room. */
    private static final double LEAST_TALL_SHARE = 0.27;

    private static final double TAB_ROW = 35;
    private static final int DIGIT_KEYS = 9;

    private final Dock dock = new Dock(Side.BOTTOM, 168);
    private final TabPane tabs = Nodes.styled(new TabPane(), "bottom-tabs", Styles.DENSE);
    private final Set<Tab> tall = new HashSet<>();
    private final ObservableValue<CanvasView> canvas;
    private final Tab problems;

    private final ObservableValue<Integer> problemCount;
    private final Tab build;
    private final Tab preview = new Tab("Tuples");

    BottomPane(ActivePage active, Pages pages) {
        canvas = active.canvas;
        problems = new Tab(
                "Problems",
                new ProblemsPane(
                        active.drawing.map(DrawingPage::document),
                        active.monitor.flatMap(Monitor::verdict),
                        place -> ActivePage.with(active.drawing, drawing -> {
                            pages.show(drawing);
                            drawing.editor().goTo(place);
                        })));

        build = new Tab("Build", new BuildPane(active.runController.map(RunController::log)));
        tabs.getTabs().addAll(problems, build);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        problemCount = active.checked.map(checked -> checked.problems().size()).orElse(0);
        showCount(problems, problemCount);

        Node framed = new StackPane(tabs, foldButton());
        tabs.setMinHeight(0);
        tabs.addEventFilter(MouseEvent.MOUSE_RELEASED, release -> dock.folded().set(false));
        tabs.getSelectionModel().selectedItemProperty().subscribe((before, now) -> {
            if (tall.contains(before) != tall.contains(now) || dock.folded().get()) {
                dock.growTo(tall.contains(now) ? tallHeight() : 0);
            }
            dock.folded().set(false);
        });
        dock.foldTo(TAB_ROW, Optional.empty());
        active.monitor.subscribe(
                monitor -> dock.fill(Optional.ofNullable(monitor).map(present -> framed)));
    }

    private double tallHeight() {
        double window = dock.getScene().getRoot().getLayoutBounds().getHeight();
        double spared = canvas.map(view -> (dock.isVisible() ? dock.getHeight() : 0) + view.spareHeight())
                .orElse(window)
                .getValue();
        return Math.rint(Math.max(window * LEAST_TALL_SHARE, Math.min(window * TALL_SHARE, spared)));
    }

    private Node foldButton() {
        Button fold = Action.iconButton(
                "Fold or Unfold the Bottom Pane",
                "fth-chevron-down",
                () -> dock.folded().set(!dock.folded().get()));
        fold.getGraphic().rotateProperty().bind(dock.folded().map(folded -> folded ? 180 : 0));
        StackPane.setAlignment(fold, Pos.TOP_RIGHT);
        return fold;
    }

    ObservableValue<Boolean> hasNoProblems() {
        return problemCount.map(count -> count == 0);
    }

    boolean showsProblems() {
        return problems.isSelected();
    }

    /** Shows a count on a tab while it is above 0. */
    static void showCount(Tab tab, ObservableValue<Integer> counted) {
        counted.subscribe(count -> tab.setGraphic(count == 0 ? null : Nodes.label(count.toString(), "tally")));
    }

    Dock dock() {
        return dock;
    }

    List<Action> actions() {
        return tabs.getTabs().stream()
                .map(tab -> {
                    Action action = new Action(tab.getText(), () -> show(tab));
                    int number = tabs.getTabs().indexOf(tab) + 1;
                    return number <= DIGIT_KEYS ? action.key("Shortcut+" + number) : action;
                })
                .toList();
    }

    void showProblems() {
        show(problems);
    }

    void showBuild() {
        show(build);
    }

    /**
     * Adds the Tap tab at the end, and returns its actions. Selecting a running wire selects the tab, unless a preview
     * is being shown.
     */
    List<Action> addTap(ActivePage active, Consumer<Lead> follow, Background background) {
        ObservableValue<Selection> selection = active.canvas.flatMap(CanvasView::selection);
        TapPane pane = new TapPane(
                active.monitor,
                selection,
                active.drawing.map(drawing -> (card, tuples) -> {
                    drawing.preview().setInput(card, Optional.of(tuples));
                    show(preview);
                }),
                follow,
                background);
        Tab tab = addTall(tabs.getTabs().size(), "Tap", pane);
        Stream.of(tab.selectedProperty(), dock.isOpen())
                .forEach(value -> value.subscribe(
                        now -> pane.setShown(tab.isSelected() && dock.isOpen().getValue())));
        selection.subscribe((before, now) -> {
            boolean previewing = preview.isSelected()
                    && active.drawing
                            .map(drawing -> drawing.preview().isOn())
                            .orElse(false)
                            .getValue();
            if (pane.canTap() && dock.isVisible() && !previewing) {
                show(tab);
            }
        });
        return pane.actions();
    }

    /** Adds the Tuples tab at the end, and returns the preview's actions. */
    List<Action> addPreview(ActivePage active, Previews previews, Dialogs dialogs) {
        addTall(tabs.getTabs().size(), preview);
        TuplesPane pane =
                new TuplesPane(active.drawing.map(DrawingPage::preview), previews, dialogs, () -> show(preview));
        preview.setContent(pane);
        return pane.actions();
    }

    /** Makes a tall tab that is there, at the end, only while the condition holds. */
    Tab addWhile(ObservableValue<Boolean> condition, String title, Node content) {
        Tab tab = addTall(tabs.getTabs().size(), title, content);
        condition.subscribe(wanted -> {
            tabs.getTabs().remove(tab);
            if (wanted) {
                tabs.getTabs().add(tab);
            }
        });
        return tab;
    }

    /** Adds a tab that makes the pane taller while it is selected. */
    Tab addTall(int index, String title, Node content) {
        return addTall(index, new Tab(title, content));
    }

    /** Adds it at the end. */
    Tab addTall(Tab tab) {
        return addTall(tabs.getTabs().size(), tab);
    }

    Tab addTall(int index, Tab tab) {
        tall.add(tab);
        tabs.getTabs().add(index, tab);
        return tab;
    }

    void show(Tab tab) {
        dock.open();
        tabs.getSelectionModel().select(tab);
    }
}
