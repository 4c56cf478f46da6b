package dev.isobar.app.shell;

import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.preview.TestsPane;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.MonitorPage;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.DrawingLookup;
import dev.isobar.app.operate.pages.LivePageLinks;
import dev.isobar.app.operate.results.ResultsPane;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.app.shell.run.DeployedDrawing;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.results.RunSettings;
import dev.isobar.workflows.results.SinkResults;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import org.jspecify.annotations.Nullable;

/** Makes the Results and Tests tabs, and ties them to the page in front. */
final class ResultsWiring implements ResultsPane.Links, TestsPane.Links {
    private final WindowEnvironment environment;
    private final Pages pages;
    private final ActivePage active;
    private final BottomPane bottom;
    private final CodePages codePages;
    private final Dialogs dialogs;
    private final Background background;
    private final ResultsPane results;
    private final TestsPane tests;
    private final Tab resultsTab;
    private final Tab testsTab;
    private final Action showResults;

    /** Null unless the selection is one sink. */
    private final ObservableValue<String> selectedSink;

    /** The settings of the watched run, once its jar has been downloaded. */
    private AtomicReference<@Nullable RunSettings> downloaded = new AtomicReference<>();

    private @Nullable Node pageLinks;

    ResultsWiring(
            WindowEnvironment environment,
            Pages pages,
            ActivePage active,
            BottomPane bottom,
            CodePages codePages,
            Dialogs dialogs,
            Background background) {
        this.environment = environment;
        this.pages = pages;
        this.active = active;
        this.bottom = bottom;
        this.codePages = codePages;
        this.dialogs = dialogs;
        this.background = background;
        results = new ResultsPane(environment.workflows().results(), this, background);
        tests = new TestsPane(active.drawing.map(DrawingPage::preview), dialogs, this);
        resultsTab = bottom.addTall(bottom.actions().size(), "Results", results);
        testsTab = bottom.addTall(bottom.actions().size(), "Tests", tests);
        selectedSink = active.canvas
                .flatMap(CanvasView::selection)
                .map(selection -> selection.onlyCard().filter(this::isSink).orElse(null));
        showResults =
                ActivePage.action("Show Results", selectedSink, this::open).icon("fth-grid");
        selectedSink.subscribe(this::followSelection);
        resultsTab.selectedProperty().subscribe(this::followSelection);
        active.monitor.subscribe(monitor -> {
            pageLinks = null;
            forgetRun();
        });
        active.monitor.flatMap(Monitor::last).subscribe((before, now) -> forgetRun());
        active.page.subscribe(page -> {
            if (page instanceof MonitorPage shown) {
                shown.setOnOpenResults(this::openIfRunning);
            }
        });
        Stream.of(active.drawing, testsTab.selectedProperty())
                .forEach(value -> value.subscribe(now -> {
                    if (testsTab.isSelected()) {
                        tests.refresh();
                    }
                }));
    }

    List<Action> resultActions() {
        return Stream.concat(Stream.of(showResults), results.actions().stream()).toList();
    }

    List<Action> testActions() {
        return tests.actions();
    }

    @Override
    public Callable<RunSettings> settings() {
        Optional<DrawingPage> drawing = Optional.ofNullable(active.drawing.getValue());
        Optional<DeployedDrawing> run =
                drawing.flatMap(page -> page.runController().run().getValue());
        Optional<CheckedTopology> here = run.isPresent()
                ? run.flatMap(DeployedDrawing::sandboxRun).map(SandboxRun::drawing)
                : drawing.map(page -> page.document().checkedNow());
        if (here.isPresent()) {
            return () -> RunSettings.inSandbox(here.get());
        }
        WatchedTopology watched = active.monitor.getValue().last().getValue();
        Optional<DrawingPage> open = new DrawingLookup<>(() -> pages.all(DrawingPage.class)).of(watched);
        Optional<Topology> own = run.map(DeployedDrawing::drawn).or(() -> open.map(DrawingPage::topology));
        Bindings bindings =
                open.map(DrawingPage::bindings).orElseGet(() -> Bindings.defaults(environment.workingFolder()));
        SinkResults workflow = environment.workflows().results();
        AtomicReference<@Nullable RunSettings> cache = downloaded;
        return () -> {
            if (watched.cluster().isHistoryOnly()) {
                throw new WorkflowException("History keeps no results. Open the running topology under Clusters.");
            }
            RunSettings settings = cache.get();
            if (settings == null) {
                settings = workflow.settingsOf(
                        watched.target(),
                        watched.cluster().profile(),
                        watched.topology().id(),
                        own,
                        bindings);
                cache.set(settings);
            }
            return settings;
        };
    }

    @Override
    public boolean isRunning() {
        return snapshot().filter(now -> !now.isGone()).isPresent();
    }

    @Override
    public void showLogs() {
        showTab("Logs");
    }

    @Override
    public void tap(Wire.Id wire) {
        ActivePage.with(active.canvas, canvas -> canvas.selection().set(Selection.of(wire)));
        showTab("Tap");
    }

    @Override
    public Node pageLinks() {
        if (pageLinks == null) {
            pageLinks = new LivePageLinks(
                    active.monitor.getValue(), environment.workflows().livePages(), background, dialogs);
        }
        return pageLinks;
    }

    @Override
    public void prepare(Runnable then) {
        bottom.show(testsTab);
        ActivePage.with(
                active.drawing, page -> codePages.saveAll(page.bindings().project(), then));
    }

    @Override
    public void select(String card) {
        ActivePage.with(active.drawing, page -> {
            if (page.document().checkedNow().component(card).isPresent()) {
                pages.show(page);
                page.canvas().selection().set(Selection.of(card));
                page.canvas().reveal(card);
            }
        });
    }

    private void showTab(String title) {
        resultsTab.getTabPane().getTabs().stream()
                .filter(tab -> tab.getText().equals(title))
                .forEach(bottom::show);
    }

    private Optional<Snapshot> snapshot() {
        return Optional.ofNullable(active.monitor.getValue())
                .flatMap(monitor -> monitor.liveSnapshot().getValue());
    }

    private boolean isSink(String card) {
        CheckedTopology drawing = active.checked.getValue();
        return drawing != null
                ? drawing.component(card)
                        .filter(found -> Preview.isSink(found.component()))
                        .isPresent()
                : snapshot()
                        .flatMap(Snapshot::live)
                        .filter(live -> SinkResults.isSink(live.reading(), card))
                        .isPresent();
    }

    /** While nothing runs, opening a card edits it. A card of the user's own always opens its code. */
    private boolean openIfRunning(String card) {
        boolean ownCode = Optional.ofNullable(active.checked.getValue())
                .flatMap(drawing -> drawing.component(card))
                .filter(found -> found.type().origin().isOwnCode())
                .isPresent();
        boolean opens = isRunning() && isSink(card) && !ownCode;
        if (opens) {
            open(card);
        }
        return opens;
    }

    private void open(String sink) {
        // Bringing the tab to the front reads the selected sink by itself.
        boolean follows = !resultsTab.isSelected() && sink.equals(selectedSink.getValue());
        bottom.show(resultsTab);
        if (!follows) {
            results.show(sink);
        }
    }

    /** Reading contacts the sink's service, so it happens only while the tab is in view. */
    private void followSelection() {
        if (resultsTab.isSelected() && bottom.dock().isOpen().getValue()) {
            ActivePage.with(selectedSink, results::show);
        }
    }

    private void forgetRun() {
        downloaded = new AtomicReference<>();
        results.clear();
        // The page's other values have yet to follow the change.
        Platform.runLater(this::followSelection);
    }
}
