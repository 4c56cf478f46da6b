package dev.isobar.app.shell;

import static dev.isobar.app.shell.ActivePage.action;
import static dev.isobar.app.shell.Menus.items;

import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.DocumentFile;
import dev.isobar.app.design.document.DocumentSaver;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.design.explorer.ProjectExplorer;
import dev.isobar.app.design.export.Exports;
import dev.isobar.app.design.flux.FluxImports;
import dev.isobar.app.design.inspector.Inspector;
import dev.isobar.app.design.own.IdeDialog;
import dev.isobar.app.design.own.LibraryDialog;
import dev.isobar.app.design.own.NewCodeDialog;
import dev.isobar.app.design.own.ProjectClasses;
import dev.isobar.app.design.palette.Palette;
import dev.isobar.app.design.preview.PreviewSession;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.pages.LivePageLinks;
import dev.isobar.app.shell.drawing.DrawingPage;
import dev.isobar.app.shell.drawing.DrawingPages;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.home.ShippedLibraries;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.control.MenuItem;
import javafx.stage.Stage;

/** Makes the window's parts that edit drawings and code, and hands each what it needs. */
final class DesignWiring {
    final Action create;
    final Action open;
    final DocumentSaver saver;
    final DrawingPages drawings;
    final ProjectExplorer projects;
    final Palette palette;
    final FluxImports flux;
    final CodeMenu codeMenu;

    private final WindowEnvironment environment;
    private final Workflows workflows;
    private final Pages pages;
    private final ActivePage active;
    private final CodePages codePages;
    private final ClusterWiring clusters;
    private final Dialogs dialogs;
    private final Background background;
    private final ProjectClasses classes;

    DesignWiring(
            WindowEnvironment environment,
            Pages pages,
            ActivePage active,
            CodePages codePages,
            ClusterWiring clusters,
            Dialogs dialogs,
            Background background) {
        this.environment = environment;
        this.pages = pages;
        this.active = active;
        this.codePages = codePages;
        this.clusters = clusters;
        this.dialogs = dialogs;
        this.background = background;
        workflows = environment.workflows();
        saver = new DocumentSaver(background, dialogs, environment.choosers());
        drawings = new DrawingPages(
                pages,
                this::newPage,
                codePages,
                environment.windowStore().drafts(),
                environment.samples(),
                workflows.builder()::catalog,
                dialogs,
                background);
        create = new Action("New Topology", this::create).icon("fth-plus").key("Shortcut+N");
        open = new Action("Open…", this::chooseAndOpen).icon("fth-folder").key("Shortcut+O");
        projects = new ProjectExplorer(background, drawings::open, this::openCode);
        palette = new Palette(
                card -> {
                    DrawingEditor editor = activeEditor();
                    editor.designer().carry(card, editor::discoverStreams);
                },
                card -> {
                    DrawingEditor editor = activeEditor();
                    editor.designer().append(card, editor::discoverStreams);
                });
        classes = new ProjectClasses(workflows.builder().finder(), background, palette);
        flux = new FluxImports(
                workflows.fluxImporter(), dialogs, environment.choosers(), environment.workingFolder(), drawings::open);
        codeMenu = new CodeMenu(
                active,
                pages,
                saver,
                editor -> new NewCodeDialog(editor, codePages, dialogs, this::showProject),
                editor -> new LibraryDialog(
                        editor.document().bindings().project(),
                        workflows.builder().code().libraries(),
                        ShippedLibraries.ofLauncher(),
                        dialogs,
                        environment.choosers(),
                        () -> {
                            editor.recheck();
                            showProject();
                        }),
                codePages,
                new IdeDialog(workflows.ideOpener(), dialogs));
    }

    /**
     * Starts to follow the active drawing, and rechecks its files when the window's focus changes, since other programs
     * may have edited them.
     */
    void start(Stage stage) {
        active.drawing.subscribe(this::showProject);
        active.designing.subscribe(this::showCode);
        active.drawing
                .flatMap(page -> page.document().catalog())
                .orElse(Catalog.BUILT_IN)
                .subscribe(palette::setCatalog);
        stage.focusedProperty().subscribe(() -> {
            ActivePage.with(active.drawing, drawing -> drawing.editor().recheck());
            showCode();
        });
        flux.acceptDrops(stage.getScene());
    }

    MenuItem exportMenu() {
        Exports exports = new Exports(workflows.exporter(), codePages, dialogs, environment.choosers(), background);
        List<MenuItem> forms = items(
                action("Export as a Maven Project…", active.drawing, page -> exports.maven(page.document())),
                action("Export as a Jar…", active.drawing, page -> exports.jar(page.document())),
                action("Export as Flux…", active.drawing, page -> exports.flux(page.document())),
                action("Export as PNG…", active.designing, page -> exports.png(page.document(), page.canvas())));
        return Menus.menu("Export", forms);
    }

    /**
     * Brings the generated base classes and the explorer up to date with the active drawing, which has just been saved.
     */
    void saved() {
        ActivePage.with(active.drawing, drawing -> codePages.refreshBases(drawing.document()));
        showProject();
    }

    private DrawingPage newPage(Document document, Drafts.Slot slot) {
        RunController run = clusters.runController(document);
        Inspector inspector = new Inspector(
                document, environment.choosers(), workflows.builder(), workflows.connections(), background);
        return new DrawingPage(
                pages,
                new DocumentFile(document, slot, saver, background, drawings::open),
                page -> new DrawingEditor(
                        page, document, inspector, workflows.builder(), codePages, dialogs, background),
                new PreviewSession(document, workflows.previews(), background),
                run,
                new LivePageLinks(run.monitor(), workflows.livePages(), background, dialogs),
                clusters.errorLinks());
    }

    private DrawingPage create() {
        return drawings.create(environment.workingFolder());
    }

    private void chooseAndOpen() {
        String title = "Open a Topology (NAME" + TopologyFile.SUFFIX + ")";
        environment.choosers().open(title, environment.workingFolder()).ifPresent(drawings::open);
    }

    private void openCode(Path file) {
        codePages.open(
                Optional.ofNullable(active.drawing.getValue())
                        .filter(from -> file.startsWith(from.bindings().project()))
                        .map(from -> from.editor().asDrawing()),
                file,
                0);
    }

    /** The palette works on the active drawing, and creates one if there is none. */
    private DrawingEditor activeEditor() {
        DrawingPage page = Objects.requireNonNullElseGet(active.drawing.getValue(), this::create);
        pages.show(page);
        pages.view().getScene().getRoot().applyCss();
        pages.view().getScene().getRoot().layout();
        return page.editor();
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
                    classes.show(drawing.bindings().project());
                }));
    }
}
