package dev.isobar.app.shell;

import static dev.isobar.app.shell.Menus.items;
import static dev.isobar.app.shell.Menus.menu;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.code.GeneratedJavaPage;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.action.CommandList;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.kit.theme.Logo;
import dev.isobar.app.operate.compiled.CompiledPages;
import dev.isobar.app.operate.machines.ClusterPage;
import dev.isobar.app.operate.machines.LogFilePage;
import dev.isobar.app.operate.watch.WatchPage;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.app.shell.settings.WindowSettings;
import dev.isobar.app.shell.welcome.About;
import dev.isobar.app.shell.welcome.WelcomePage;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.home.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/**
 * The window's frame: it arranges the pages, docks and menus that {@link DesignWiring}, {@link ClusterWiring} and
 * {@link HistoryWiring} make.
 */
final class Workbench {
    private static final double WIDTH = 1520;
    private static final double HEIGHT = 920;
    private static final double FOLDED_INSPECTOR = 30;

    private final Stage stage;
    private final WindowEnvironment environment;
    private final Background background = new Background();
    private final Pages pages = new Pages();
    private final ActivePage active = new ActivePage(pages);
    private final BottomPane bottom = new BottomPane(active, pages);
    private final Dock left = new Dock(Side.LEFT, 196);
    private final Dock right = new Dock(Side.RIGHT, 288);
    private final List<Dock> docks = List.of(left, right, bottom.dock());
    private final PaneFolding folding = new PaneFolding(active, right, bottom);
    private final ObservableValue<Boolean> watching = active.page
            .map(page -> page instanceof WatchPage || page instanceof ClusterPage || page instanceof LogFilePage)
            .orElse(false);
    private final Appearance appearance;
    private final Dialogs dialogs;
    private final ClusterWiring clusters;
    private final HistoryWiring history;
    private final DesignWiring design;
    private final Actions actions;
    private final List<Action> previewActions;
    private final List<Action> tapActions;
    private final TraceWiring trace;
    private final ResultsWiring results;

    Workbench(Stage stage, WindowEnvironment environment) {
        this.stage = stage;
        this.environment = environment;
        Workflows workflows = environment.workflows();
        appearance = new Appearance(environment.dark());
        dialogs = new Dialogs(stage, background);
        CodePages codePages = new CodePages(
                pages,
                background,
                dialogs,
                workflows.builder(),
                environment.windowStore().drafts());
        clusters = new ClusterWiring(environment, pages, active, bottom, codePages, dialogs, background);
        history = new HistoryWiring(environment, pages, active, dialogs, background, clusters::open);
        design = new DesignWiring(environment, pages, active, codePages, clusters, dialogs, background);
        actions = new Actions(
                active,
                pages,
                design.saver,
                design::saved,
                codePages,
                drawing -> new GeneratedJavaPage(drawing, drawing.document(), workflows.builder(), background));
        previewActions = bottom.addPreview(active, workflows.previews(), dialogs);
        trace = new TraceWiring(stage, workflows, active, bottom, clusters.deadLetters(), background);
        tapActions = bottom.addTap(active, trace::follow, background);
        results = new ResultsWiring(environment, pages, active, bottom, codePages, dialogs, background);
        bottom.addTall(clusters.deadLettersTab());
    }

    /** As {@link #show}, but the first page is drawn before the panes around it. */
    void start(Optional<Path> project) {
        List<Runnable> later =
                new ArrayList<>(docks.stream().map(Dock::holdBack).toList());
        later.add(() -> stage.getIcons().add(Logo.icon(stage.getScene())));
        show(project);
        FirstFrameExit.ifAsked(stage);
        DeferredPanes.showAfterFirstPage(stage.getScene(), pages, later);
    }

    void show(Optional<Path> project) {
        design.drawings.recover(
                () -> project.ifPresent(path -> design.drawings.open(path, page -> {}, this::welcomeIfEmpty)));
        stage.setScene(new Scene(frame()));
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setWidth(Math.min(WIDTH, screen.getWidth()));
        stage.setHeight(Math.min(HEIGHT, screen.getHeight()));
        stage.setMaximized(screen.getWidth() < WIDTH);
        stage.titleProperty()
                .bind(active.page
                        .flatMap(Page::title)
                        .map(title -> title + " – Isobar")
                        .orElse("Isobar"));
        new WindowRestorer(stage, environment.windowStore(), docks).start(appearance);
        appearance.dress(stage, background);
        design.start(stage);
        stage.setOnCloseRequest(event -> {
            event.consume();
            quit();
        });
        stage.setOnHidden(event -> release());
        pages.onChange(this::welcomeIfEmpty);
        if (project.isEmpty()) {
            showWelcome();
        }
        stage.show();
        clusters.start(stage, left);
        history.start(stage);
        pages.view().requestFocus();
    }

    private BorderPane frame() {
        left.fill(Optional.of(
                new VBox(design.projects, clusters.explorer, history.explorer, Nodes.growing(design.palette))));
        watching.subscribe(now -> {
            Nodes.show(design.palette, !now);
            clusters.explorer.setTall(now);
        });
        active.page.map(Page::side).orElse(Optional.empty()).subscribe(right::fill);
        Node unfold = Action.iconButton("Show the Inspector", "fth-sidebar", right::open);
        right.foldTo(FOLDED_INSPECTOR, Optional.of(Nodes.column("strip", unfold)));
        folding.start();
        VBox below = new VBox(bottom.dock());
        Nodes.once(history.timeline.visibleProperty(), () -> below.getChildren().add(0, history.timeline));
        BorderPane middle = new BorderPane(pages.view(), history.alerting.banner(), null, below, null);
        middle.setMinSize(0, 0);
        TopBar top =
                new TopBar(menus(), actions, clusters.chooser(), active.runController.flatMap(RunController::progress));
        return new BorderPane(middle, top, right, null, left);
    }

    private MenuBar menus() {
        GroupMenu groups = new GroupMenu(active, design.palette, design.projects, design.drawings::open);
        EditingMenus editing = new EditingMenus(active, actions.delete, groups);
        CompiledPages compiled = clusters.compiledPages(design.drawings::open);
        CodeMenu code = design.codeMenu;
        Action searchPalette = new Action("Search the Palette", () -> {
                    left.wanted().set(true);
                    design.palette.focusSearch();
                })
                .when(watching.map(now -> !now));
        Action openJar =
                new Action("Open a Topology from a Jar…", () -> compiled.chooseJar(environment.workingFolder()));
        MenuBar bar = new MenuBar(
                menu(
                        "_File",
                        List.of(
                                design.create.menuItem(),
                                design.open.menuItem(),
                                openJar.menuItem(),
                                WindowRestorer.recentMenu(environment.windowStore(), design.drawings::open)),
                        items(actions.save, actions.saveAs),
                        List.of(design.flux.action().menuItem(), design.exportMenu()),
                        items(actions.closePage, new Action("Quit", this::quit).key("Shortcut+Q"))),
                menu(
                        "_Edit",
                        items(actions.undo, actions.redo),
                        editing.copies(),
                        editing.drawing(),
                        items(actions.selectAll, searchPalette),
                        editing.finding(),
                        List.of(groups.menu(), editing.arranging(), actions.layOut.menuItem())),
                menu(
                        "_View",
                        items(actions.zoom),
                        items(bottom.actions()),
                        List.of(
                                toggle("Explorers and Palette", left),
                                toggle("Inspector", right),
                                toggle("Bottom Pane", bottom.dock())),
                        Stream.of(Appearance.Choice.values()).map(this::theme).toList(),
                        items(new Action("Welcome", this::showWelcome))),
                menu(
                        "_Code",
                        code.newApiClasses(),
                        code.newStormClasses(),
                        code.libraries(),
                        code.editing(),
                        code.navigation()),
                menu(
                        "_Run",
                        items(actions.run, actions.continueRun, actions.debug, actions.stop),
                        items(results.resultActions()),
                        items(previewActions),
                        items(results.testActions()),
                        items(tapActions),
                        items(trace.actions()),
                        items(actions.showJava)),
                clusters.menu(compiled, history.menuItems()));
        bar.getMenus().add(menu("_Help", items(CommandList.of(bar)), items(About.action(dialogs, background))));
        // Not macOS's own menu bar: there JavaFX 21 also fires an entry whose key a text field has used (JDK-8087863).
        return bar;
    }

    private MenuItem theme(Appearance.Choice choice) {
        return new Action(choice.label(), () -> appearance.choice().set(choice))
                .menuItem(appearance.choice().map(choice::equals));
    }

    private static MenuItem toggle(String name, Dock dock) {
        return new Action(name, () -> {
                    if (dock.wanted().get() && !dock.folded().get()) {
                        dock.wanted().set(false);
                    } else {
                        dock.open();
                    }
                })
                .menuItem(dock.wanted().and(dock.folded().not()));
    }

    private void showWelcome() {
        pages.show(WelcomePage.class, page -> true, () -> {
            WelcomePage page = new WelcomePage(
                    List.of(design.create, design.open, design.flux.action(), clusters.watchCluster),
                    design.drawings::open,
                    sample -> design.drawings.openSample(sample, opened -> {}),
                    sample -> design.drawings.openSample(
                            sample, opened -> opened.runController().startInSandbox()));
            page.listRecent(environment.windowStore().settings().map(WindowSettings::recent));
            page.listSamples(environment.samples().map(Samples::folder), background);
            return page;
        });
    }

    private void welcomeIfEmpty() {
        if (pages.all(Page.class).findAny().isEmpty()) {
            Platform.runLater(this::showWelcome);
        }
    }

    private void quit() {
        pages.confirmCloseAll(stage::hide);
    }

    private void release() {
        // First, so that no page starts to stop its run: the sandbox ends as a whole.
        background.close();
        pages.all(Page.class).forEach(Page::closed);
        clusters.close();
        history.close();
    }
}
