package dev.isobar.app.shell;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.designer.DrawingPage;
import dev.isobar.app.design.designer.DrawingPages;
import dev.isobar.app.design.designer.Services;
import dev.isobar.app.design.document.DocumentSaver;
import dev.isobar.app.design.drafts.WindowSettings;
import dev.isobar.app.design.explorer.ProjectExplorer;
import dev.isobar.app.design.flux.FluxImports;
import dev.isobar.app.design.own.ProjectClasses;
import dev.isobar.app.design.palette.Palette;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.action.CommandList;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.kit.theme.Appearance;
import dev.isobar.app.kit.theme.Logo;
import dev.isobar.app.kit.theme.Nodes;
import dev.isobar.app.operate.compiled.CompiledPages;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.app.shell.welcome.About;
import dev.isobar.app.shell.welcome.WelcomePage;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.workflows.Samples;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;
import javafx.scene.Scene;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/** Makes the window's parts and hands each what it needs. */
final class Workbench {
    private static final double WIDTH = 1520;
    private static final double HEIGHT = 920;

    private final Stage stage;
    private final WindowEnvironment environment;
    private final Background background = new Background();
    private final Pages pages = new Pages();
    private final ActivePage active = new ActivePage(pages);

    private final BottomPane bottom = new BottomPane(active, pages);
    private final Dock left = new Dock(Side.LEFT, 196);
    private final Dock right = new Dock(Side.RIGHT, 288);
    private final Appearance appearance;
    private final Dialogs dialogs;
    private final DrawingPages drawings;
    private final ProjectExplorer projects;
    private final ClusterWiring clusterWiring;
    private final HistoryWiring historyWiring;
    private final Palette palette;
    private final Actions actions;
    private final List<Action> previewing;
    private final List<Action> tapping;
    private final CodeMenu code;
    private final ExportMenu exporting;
    private final CompiledMenus compiled;
    private final ProjectClasses classes;
    private final Action create;
    private final Action open;
    private final FluxImports flux;

    Workbench(Stage stage, WindowEnvironment environment) {
        this.stage = stage;
        this.environment = environment;
        appearance = new Appearance(environment.dark());
        dialogs = new Dialogs(stage);
        CodePages codePages = new CodePages(
                pages,
                background,
                dialogs,
                environment.runner().builder(),
                environment.windowStore().drafts());
        clusterWiring = new ClusterWiring(environment, pages, active, bottom, codePages, dialogs, background);
        historyWiring = new HistoryWiring(environment, pages, active, dialogs, background, clusterWiring::open);
        Services services = new Services(
                background,
                environment.runner(),
                dialogs,
                environment.choosers(),
                new DocumentSaver(background, dialogs, environment.choosers()),
                codePages,
                clusterWiring,
                clusterWiring.launching);
        drawings = new DrawingPages(
                pages, services, environment.windowStore(), environment.workingFolder(), environment.samples());
        create = new Action("New Topology", drawings::create).icon("fth-plus").key("Shortcut+N");
        open = new Action("Open…", drawings::chooseAndOpen).icon("fth-folder").key("Shortcut+O");

        projects = new ProjectExplorer(
                background,
                drawings::open,
                file -> services.codePages()
                        .open(
                                Optional.ofNullable(active.drawing.getValue())
                                        .map(DrawingPage::asDrawing)
                                        .filter(from -> file.startsWith(
                                                from.document().bindings().project())),
                                file,
                                0));
        palette = new Palette(
                Catalog.types(),
                card -> {
                    DrawingPage page = designing();
                    page.designer().carry(card, page::adopt);
                },
                card -> {
                    DrawingPage page = designing();
                    page.designer().append(card, page::adopt);
                });
        classes = new ProjectClasses(environment.runner().builder().finder(), background, palette);
        exporting = new ExportMenu(active, services);
        flux = new FluxImports(services, environment.workingFolder(), drawings::open);
        compiled = new CompiledMenus(
                active,
                new CompiledPages(pages, services, drawings::open, clusterWiring::open),
                environment.workingFolder());
        code = new CodeMenu(active, pages, services, this::showProject);
        actions = new Actions(active, pages, services, () -> {
            ActivePage.with(active.drawing, drawing -> services.codePages().refreshBases(drawing.document()));
            showProject();
        });
        previewing = bottom.addPreview(active, services);
        tapping = bottom.addTap(active, services);
    }

    /** As {@link #show}, with the first page ahead of the panes around it. */
    void start(Optional<Path> project) {
        List<Runnable> later = new ArrayList<>(
                Stream.of(left, right, bottom.dock()).map(Dock::holdBack).toList());
        later.add(() -> stage.getIcons().add(Logo.icon(stage.getScene())));
        show(project);
        FirstFrameExit.ifAsked(stage);
        DeferredPanes.raise(stage.getScene(), pages, later);
    }

    void show(Optional<Path> project) {
        drawings.recover(() -> project.ifPresent(path -> drawings.open(path, page -> {}, this::welcomeIfEmpty)));
        left.fill(Optional.of(
                new VBox(projects, clusterWiring.explorer, historyWiring.explorer, Nodes.growing(palette))));
        active.page.map(Page::side).orElse(Optional.empty()).subscribe(right::fill);
        active.drawing.subscribe(this::showProject);
        VBox below = new VBox(bottom.dock());
        Nodes.once(
                historyWiring.timeline.visibleProperty(),
                () -> below.getChildren().add(0, historyWiring.timeline));
        BorderPane middle = new BorderPane(pages.view(), historyWiring.alerting.banner(), null, below, null);
        middle.setMinSize(0, 0);
        TopBar top = new TopBar(
                menus(), actions, clusterWiring.chooser(), active.runController.flatMap(RunController::progress));
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setScene(new Scene(new BorderPane(middle, top, right, null, left)));
        flux.acceptDrops(stage.getScene());
        stage.setWidth(Math.min(WIDTH, screen.getWidth()));
        stage.setHeight(Math.min(HEIGHT, screen.getHeight()));
        stage.setMaximized(screen.getWidth() < WIDTH);

        stage.titleProperty()
                .bind(active.page
                        .flatMap(Page::title)
                        .map(title -> title + " – Isobar")
                        .orElse("Isobar"));
        WindowRestorer.start(stage, environment.windowStore(), appearance, List.of(left, right, bottom.dock()));
        appearance.dress(stage, background);
        stage.focusedProperty().subscribe(() -> ActivePage.with(active.drawing, DrawingPage::recheck));
        stage.focusedProperty().subscribe(this::showCode);
        active.designing.subscribe(this::showCode);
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
        clusterWiring.start(stage, left);
        historyWiring.start(stage);
        pages.view().requestFocus();
    }

    private MenuBar menus() {
        EditingMenus editing = new EditingMenus(active, actions.delete);
        Action searchPalette = new Action("Search the Palette", () -> {
            left.wanted().set(true);
            palette.focusSearch();
        });
        MenuBar bar = new MenuBar(
                menu(
                        "_File",
                        List.of(
                                create.menuItem(),
                                open.menuItem(),
                                compiled.openJar(),
                                WindowRestorer.recentMenu(environment.windowStore(), drawings::open)),
                        items(actions.save, actions.saveAs),
                        List.of(flux.action().menuItem(), exporting.menu()),
                        items(actions.closePage, new Action("Quit", this::quit).key("Shortcut+Q"))),
                menu(
                        "_Edit",
                        items(actions.undo, actions.redo),
                        editing.copies(),
                        editing.drawing(),
                        items(actions.selectAll, searchPalette),
                        editing.finding(),
                        List.of(editing.arranging(), actions.layOut.menuItem())),
                menu(
                        "_View",
                        actions.zoom.stream().map(Action::menuItem).toList(),
                        bottom.actions().stream().map(Action::menuItem).toList(),
                        List.of(
                                toggle("Explorers and Palette", left),
                                toggle("Inspector", right),
                                toggle("Bottom Pane", bottom.dock())),
                        Stream.of(Appearance.Choice.values()).map(this::theme).toList(),
                        items(new Action("Welcome", this::showWelcome))),
                menu("_Code", code.starting(), code.startingRaw(), code.libraries(), code.reading()),
                menu(
                        "_Run",
                        items(actions.run, actions.carryOn, actions.debug, actions.stop),
                        previewing.stream().map(Action::menuItem).toList(),
                        tapping.stream().map(Action::menuItem).toList(),
                        items(actions.showJava)),
                clusterWiring.menu(compiled.onCluster(), historyWiring.menuItems()));
        bar.getMenus().add(menu("_Help", items(CommandList.of(bar)), items(About.action(dialogs, background))));
        // Not macOS's own menu bar: there JavaFX 21 also fires an entry whose key a text field has used (JDK-8087863).
        return bar;
    }

    private MenuItem theme(Appearance.Choice choice) {
        return new Action(choice.label(), () -> appearance.choice().set(choice))
                .menuItem(appearance.choice().map(choice::equals));
    }

    private static MenuItem toggle(String name, Dock dock) {
        return new Action(name, () -> dock.wanted().set(!dock.wanted().get())).menuItem(dock.wanted());
    }

    private static List<MenuItem> items(Action... actions) {
        return Stream.of(actions).map(Action::menuItem).toList();
    }

    @SafeVarargs
    private static Menu menu(String name, List<MenuItem>... groups) {
        Menu menu = new Menu(name);
        for (List<MenuItem> group : groups) {
            if (!menu.getItems().isEmpty()) {
                menu.getItems().add(new SeparatorMenuItem());
            }
            menu.getItems().addAll(group);
        }
        return menu;
    }

    /** The palette works on the drawing in front, and starts one where there is none. */
    private DrawingPage designing() {
        DrawingPage page = Objects.requireNonNullElseGet(active.drawing.getValue(), drawings::create);
        pages.show(page);
        stage.getScene().getRoot().applyCss();
        stage.getScene().getRoot().layout();
        return page;
    }

    private void showProject() {
        ActivePage.with(
                active.drawing, drawing -> drawing.document().file().ifPresent(environment.windowStore()::opened));
        showCode();
    }

    /** Another program, or an editor here, may have added files and classes. */
    private void showCode() {
        ActivePage.with(
                active.drawing,
                drawing -> drawing.document().file().ifPresent(file -> {
                    projects.show(file);
                    classes.show(drawing.document().bindings().project());
                }));
    }

    private void showWelcome() {
        pages.show(WelcomePage.class, page -> true, () -> {
            WelcomePage page = new WelcomePage(
                    List.of(create, open, flux.action(), clusterWiring.watchCluster),
                    drawings::open,
                    sample -> drawings.open(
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
        clusterWiring.close();
        historyWiring.close();
    }
}
