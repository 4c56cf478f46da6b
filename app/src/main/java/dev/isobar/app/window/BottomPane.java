package dev.isobar.app.window;

import atlantafx.base.theme.Styles;
import dev.isobar.app.action.Action;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.designer.Services;
import dev.isobar.app.launch.BuildPane;
import dev.isobar.app.launch.Launch;
import dev.isobar.app.look.Parts;
import dev.isobar.app.page.Pages;
import dev.isobar.app.preview.TuplesPane;
import dev.isobar.app.problems.ProblemsPane;
import java.util.List;
import java.util.Optional;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Region;

/** Problems, Build and other tabs, below the page in front. It comes to the user when Run or an error has something to show. */
final class BottomPane implements Launch.Listener {
    private static final double TALL_SHARE = 0.36;

    private final Dock dock = new Dock(Side.BOTTOM, 168);
    private final TabPane tabs = Parts.styled(new TabPane(), "bottom-tabs", Styles.DENSE);
    private final Tab problems;

    private final Tab build;

    BottomPane(Front front, Pages pages) {
        problems = new Tab(
                "Problems",
                new ProblemsPane(
                        front.drawing.map(DrawingPage::document),
                        place -> Front.with(front.drawing, drawing -> {
                            pages.show(drawing);
                            drawing.goTo(place);
                        })));

        build = new Tab("Build", new BuildPane(front.launch.map(Launch::log)));
        tabs.getTabs().addAll(problems, build);
        tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        front.checked
                .map(checked -> checked.problems().size())
                .orElse(0)
                .subscribe(count -> problems.setGraphic(count == 0 ? null : Parts.label(count.toString(), "tally")));

        front.monitor.subscribe(
                monitor -> dock.fill(Optional.ofNullable(monitor).map(present -> tabs)));
    }

    Dock dock() {
        return dock;
    }

    List<Action> actions() {
        return tabs.getTabs().stream()
                .map(tab -> new Action(tab.getText(), () -> show(tab))
                        .key("Shortcut+" + (tabs.getTabs().indexOf(tab) + 1)))
                .toList();
    }

    @Override
    public void refused() {
        show(problems);
    }

    @Override
    public void reported() {
        show(build);
    }

    /** Adds the Tuples tab at the end, and returns the preview's actions. */
    List<Action> addPreview(Front front, Services services) {
        Tab tab = addTall(tabs.getTabs().size(), "Tuples", new Region());
        TuplesPane pane = new TuplesPane(
                front.drawing.map(DrawingPage::preview),
                services.runner().previews(),
                services.background(),
                services.alerts(),
                () -> show(tab));
        tab.setContent(pane);
        return pane.actions();
    }

    /** Adds a tab that needs more height than the pane has at first. */
    Tab addTall(int index, String title, Node content) {
        Tab tab = new Tab(title, content);
        tab.selectedProperty().subscribe((before, selected) -> {
            if (selected) {
                dock.growTo(dock.getScene().getHeight() * TALL_SHARE);
            }
        });
        tabs.getTabs().add(index, tab);
        return tab;
    }

    void show(Tab tab) {
        dock.wanted().set(true);
        tabs.getSelectionModel().select(tab);
    }
}
