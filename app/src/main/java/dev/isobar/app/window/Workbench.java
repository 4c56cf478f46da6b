package dev.isobar.app.window;

import dev.isobar.app.action.Action;
import dev.isobar.app.action.CommandList;
import dev.isobar.app.background.Background;
import dev.isobar.app.blueprint.Blueprints;
import dev.isobar.app.code.Sources;
import dev.isobar.app.designer.DrawingPage;
import dev.isobar.app.designer.Drawings;
import dev.isobar.app.designer.Services;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.document.Saving;
import dev.isobar.app.explorer.ProjectExplorer;
import dev.isobar.app.flux.FluxImports;
import dev.isobar.app.launch.Launch;
import dev.isobar.app.look.Appearance;
import dev.isobar.app.look.Logo;
import dev.isobar.app.look.Parts;
import dev.isobar.app.memory.Remembered;
import dev.isobar.app.own.ClassOffers;
import dev.isobar.app.page.Page;
import dev.isobar.app.page.Pages;
import dev.isobar.app.palette.Palette;
import dev.isobar.app.welcome.About;
import dev.isobar.app.welcome.WelcomePage;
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
    private final Surroundings surroundings;
    private final Background background = new Background();
    private final Pages pages = new Pages();
    private final Front front = new Front(pages);

    private final BottomPane bottom = new BottomPane(front, pages);
    private final Dock left = new Dock(Side.LEFT, 196);
    private final Dock right = new Dock(Side.RIGHT, 288);
    private final Appearance appearance;
    private final Alerts alerts;
    private final Drawings drawings;
    private final ProjectExplorer projects;
    private final Operating operating;
    private final Recalling recalling;
    private final Palette palette;
    private final Actions actions;
    private final List<Action> previewing;
    private final List<Action> tapping;
    private final CodeMenu code;
    private final ExportMenu exporting;
    private final CompiledMenus compiled;
    private final ClassOffers classes;
    private final Action create;
    private final Action open;
    private final FluxImports flux;

    Workbench(Stage stage, Surroundings surroundings) {
        this.stage = stage;
        this.surroundings = surroundings;
        appearance = new Appearance(surroundings.dark());
        alerts = new Alerts(stage);
        Sources sources = new Sources(
                pages,
                background,
                alerts,
                surroundings.runner().builder(),
                surroundings.memory().drafts());
        operating = new Operating(surroundings, pages, front, bottom, sources, alerts, background);
        recalling = new Recalling(surroundings, pages, front, alerts, background, operating::open);
        Services services = new Services(
                background,
                surroundings.runner(),
                alerts,
                surroundings.choosers(),
                new Saving(background, alerts, surroundings.choosers()),
                sources,
                operating,
                operating.launching);
        drawings = new Drawings(
                pages, services, surroundings.memory(), surroundings.workingFolder(), surroundings.samples());
        create = new Action("New Topology", drawings::create).icon("fth-plus").key("Shortcut+N");
        open = new Action("Open…", drawings::chooseAndOpen).icon("fth-folder").key("Shortcut+O");

        projects = new ProjectExplorer(
                background,
                drawings::open,
                file -> services.sources()
                        .open(
                                Optional.ofNullable(front.drawing.getValue())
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
        classes = new ClassOffers(surroundings.runner().builder().finder(), background, palette);
        exporting = new ExportMenu(front, services);
        flux = new FluxImports(services, surroundings.workingFolder(), drawings::open);
        compiled = new CompiledMenus(
                front, new Blueprints(pages, services, drawings::open, operating::open), surroundings.workingFolder());
        code = new CodeMenu(front, pages, services, this::showProject);
        actions = new Actions(front, pages, services, () -> {
            Front.with(front.drawing, drawing -> services.sources().refreshBases(drawing.document()));
            showProject();
        });
        previewing = bottom.addPreview(front, services);
        tapping = bottom.addTap(front, services);
    }

    /** As {@link #show}, with the first page ahead of the panes around it. */
    void start(Optional<Path> project) {
        List<Runnable> later = new ArrayList<>(
                Stream.of(left, right, bottom.dock()).map(Dock::holdBack).toList());
        later.add(() -> stage.getIcons().add(Logo.icon(stage.getScene())));
        show(project);
        Rehearsal.ifAsked(stage);
        Curtain.raise(stage.getScene(), pages, later);
    }

    void show(Optional<Path> project) {
        drawings.recover(() -> project.ifPresent(path -> drawings.open(path, page -> {}, this::welcomeIfEmpty)));
        left.fill(Optional.of(new VBox(projects, operating.explorer, recalling.explorer, Parts.growing(palette))));
        front.page.map(Page::side).orElse(Optional.empty()).subscribe(right::fill);
        front.drawing.subscribe(this::showProject);
        VBox below = new VBox(bottom.dock());
        Parts.once(
                recalling.timeline.visibleProperty(), () -> below.getChildren().add(0, recalling.timeline));
        BorderPane middle = new BorderPane(pages.view(), recalling.alerting.banner(), null, below, null);
        middle.setMinSize(0, 0);
        TopBar top = new TopBar(menus(), actions, operating.chooser(), front.launch.flatMap(Launch::progress));
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setScene(new Scene(new BorderPane(middle, top, right, null, left)));
        flux.acceptDrops(stage.getScene());
        stage.setWidth(Math.min(WIDTH, screen.getWidth()));
        stage.setHeight(Math.min(HEIGHT, screen.getHeight()));
        stage.setMaximized(screen.getWidth() < WIDTH);

        stage.titleProperty()
                .bind(front.page
                        .flatMap(Page::title)
                        .map(title -> title + " – Isobar")
                        .orElse("Isobar"));
        Remembering.start(stage, surroundings.memory(), appearance, List.of(left, right, bottom.dock()));
        appearance.dress(stage, background);
        stage.focusedProperty().subscribe(() -> Front.with(front.drawing, DrawingPage::recheck));
        stage.focusedProperty().subscribe(this::showCode);
        front.designing.subscribe(this::showCode);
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
        operating.start(stage, left);
        recalling.start(stage);
        pages.view().requestFocus();
    }

    private MenuBar menus() {
        EditingMenus editing = new EditingMenus(front, actions.delete);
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
                                Remembering.recentMenu(surroundings.memory(), drawings::open)),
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
                operating.menu(compiled.onCluster(), recalling.menuItems()));
        bar.getMenus().add(menu("_Help", items(CommandList.of(bar)), items(About.action(alerts, background))));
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
        DrawingPage page = Objects.requireNonNullElseGet(front.drawing.getValue(), drawings::create);
        pages.show(page);
        stage.getScene().getRoot().applyCss();
        stage.getScene().getRoot().layout();
        return page;
    }

    private void showProject() {
        Front.with(front.drawing, drawing -> drawing.document().file().ifPresent(surroundings.memory()::opened));
        showCode();
    }

    /** Another program, or an editor here, may have added files and classes. */
    private void showCode() {
        Front.with(
                front.drawing,
                drawing -> drawing.document().file().ifPresent(file -> {
                    projects.show(file);
                    classes.show(drawing.document().bindings().project());
                }));
    }

    private void showWelcome() {
        pages.show(WelcomePage.class, page -> true, () -> {
            WelcomePage page = new WelcomePage(
                    List.of(create, open, flux.action(), operating.watchCluster),
                    drawings::open,
                    sample -> drawings.open(sample, opened -> opened.launch().startInSandbox()));
            page.listRecent(surroundings.memory().remembered().map(Remembered::recent));
            page.listSamples(surroundings.samples().map(Samples::folder), background);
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
        operating.close();
        recalling.close();
    }
}
