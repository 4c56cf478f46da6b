package dev.isobar.app.design.designer;

import static dev.isobar.app.kit.theme.Nodes.placeholder;
import static dev.isobar.app.kit.theme.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.DiagramImage;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.design.code.CodePages;
import dev.isobar.app.design.code.StreamDiscovery;
import dev.isobar.app.design.document.BackgroundVerifier;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.FileReloader;
import dev.isobar.app.design.drafts.DraftKeeper;
import dev.isobar.app.design.drafts.Drafts;
import dev.isobar.app.design.inspector.Inspector;
import dev.isobar.app.design.preview.PreviewSession;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.theme.Nodes;
import dev.isobar.app.operate.monitor.LiveCanvas;
import dev.isobar.app.operate.monitor.LiveDetails;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.shell.run.DeployedDrawing;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.own.CodeType;
import dev.isobar.model.own.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;

/** One open drawing. */
public final class DrawingPage implements Page {
    private final Document document;
    private final Services services;
    private final Designer designer;
    private final BackgroundVerifier verifier;
    private final Monitor monitor;
    private final RunController runController;
    private final PreviewSession preview;
    private final LiveCanvas content;
    private final Inspector inspector;
    private final DraftKeeper draftKeeper;
    private final FileReloader reloader;
    private final Node frame;
    private final TabPane side = styled(new TabPane(), "side-tabs", Styles.DENSE);
    private final StringProperty title = new SimpleStringProperty();

    DrawingPage(Document document, Services services, Drafts.Slot slot, Consumer<Path> openAsText) {
        this.document = document;
        this.services = services;
        monitor = new Monitor(services.runner().history(), services.background());
        preview = new PreviewSession(document, services.runner().previews(), services.background());
        designer = new Designer(document);
        verifier = new BackgroundVerifier(document, services.runner().builder(), services.background());
        runController = new RunController(document, monitor, services.launching());
        content = new LiveCanvas(designer.canvas(), monitor, services.errorLinks());
        inspector = new Inspector(document, services.choosers(), services.background(), services.runner());
        designer.canvas().setOnOpen(card -> {
            if (!content.openErrors(card)) {
                openCode(card);
            }
        });
        designer.canvas().setOnEdit(this::editSelection);
        inspector.setOnOpenCode(this::openCode);
        inspector.setOnLeave(designer.canvas()::requestFocus);
        Banner disk = new Banner();
        reloader = new FileReloader(document, services.background(), services.saver(), disk, openAsText);
        draftKeeper = new DraftKeeper(
                slot, () -> document.unsaved().getValue() ? Optional.of(document.draft()) : Optional.empty());
        frame = new VBox(draftKeeper.banner(), disk, runController.notice(), Nodes.growing(content));
        document.history().subscribe(history -> draftKeeper.update());
        document.unsaved().subscribe((before, now) -> draftKeeper.update());
        addSideTabs();
        addEmptyNote();
        content.getChildren()
                .add(
                        1,
                        new LivePageLinks(
                                runController.run().map(run -> run.flatMap(DeployedDrawing::trial)),
                                monitor,
                                services.background(),
                                services.dialogs()));
        document.checked().subscribe(checked -> describe());
        document.unsaved().subscribe(this::describe);
        runController.run().subscribe(this::describe);
        monitor.cursor().time().subscribe((before, now) -> describe());
    }

    public Document document() {
        return document;
    }

    public Designer designer() {
        return designer;
    }

    public ClipboardEdits clipboard() {
        return new ClipboardEdits(document, designer, services);
    }

    public KeyboardPickers pickers() {
        return new KeyboardPickers(document, designer);
    }

    public void focusCanvas() {
        designer.canvas().requestFocus();
    }

    /** Puts the cursor into the inspector. */
    public void editSelection() {
        edit(Optional.empty());
    }

    public void addNote() {
        designer.addNote();
        editSelection();
    }

    /** In the theme that the window has. */
    public void exportPng() {
        document.commitTyping();
        services.choosers()
                .save(
                        "Export as PNG",
                        document.bindings().project(),
                        document.topology().name() + ".png")
                .ifPresent(file -> {
                    Scene window = content.getScene();
                    DiagramImage picture = new DiagramImage(designer.canvas().diagram(), scene -> {
                        scene.getStylesheets().setAll(window.getStylesheets());
                        window.getRoot()
                                .getPseudoClassStates()
                                .forEach(state -> scene.getRoot().pseudoClassStateChanged(state, true));
                    });
                    services.background()
                            .run(
                                    () -> picture.writePng(file),
                                    written -> {},
                                    failure -> services.dialogs().fail("Cannot export " + file.getFileName(), failure));
                });
    }

    public PreviewSession preview() {
        return preview;
    }

    public RunController runController() {
        return runController;
    }

    public CodePages.Drawing asDrawing() {
        return new CodePages.Drawing(this, document, this::recheck);
    }

    /** Opens the code of a card that has some in the project, and otherwise puts the cursor into the inspector. */
    public void openCode(String card) {
        if (document.topology()
                .component(card)
                .filter(found -> found.type() instanceof CodeType)
                .isPresent()) {
            services.codePages().openCard(asDrawing(), card, this::editSelection);
        } else {
            editSelection();
        }
    }

    /** A card that came with its class gets that class's streams as ports. If it cannot tell them yet, the inspector can ask again. */
    public void adopt(String card) {
        if (document.topology()
                .component(card)
                .filter(found -> found.type() instanceof CodeType own
                        && own.properties().contains(own.streamTable())
                        && !found.value(Recipe.CLASS).isEmpty())
                .isPresent()) {
            new StreamDiscovery(document, services.runner().builder().finder(), services.background())
                    .read(card, failure -> {});
        }
    }

    /** Selects what a problem is about, or opens its file at its line, and puts the cursor where it is mended. */
    public void goTo(Place place) {
        if (place instanceof Place.InFile at) {
            services.codePages().open(Optional.of(asDrawing()), at.file(), at.line());
            return;
        }
        document.selection()
                .set(
                        place instanceof Place.AtWire at
                                ? Selection.of(at.wire())
                                : place.owner().map(Selection::of).orElse(Selection.NONE));
        place.owner().ifPresent(designer.canvas()::reveal);
        edit(Optional.of(place));
    }

    public void layOut() {
        designer.layOut(
                services.background(), failure -> services.dialogs().fail("Cannot lay out the drawing", failure));
    }

    /** Looks at the drawing's files again. */
    public void recheck() {
        verifier.request();
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    @Override
    public String icon() {
        return "fth-share-2";
    }

    @Override
    public Node content() {
        return frame;
    }

    @Override
    public Optional<Node> side() {
        return Optional.of(side);
    }

    @Override
    public Optional<CanvasView> canvas() {
        return Optional.of(designer.canvas());
    }

    @Override
    public Optional<Monitor> monitor() {
        return Optional.of(monitor);
    }

    @Override
    public void setShown(boolean shown) {
        document.commitTyping();
        monitor.setPaused(!shown);
    }

    @Override
    public void confirmClose(Runnable then) {
        runController.confirmClose(() -> services.saver().confirmClose(document, draftKeeper.givingUp(then)));
    }

    @Override
    public void closed() {
        document.commitTyping();
        draftKeeper.closed();
        reloader.stop();
        preview.stop();
        runController.close();
    }

    DraftKeeper draftKeeper() {
        return draftKeeper;
    }

    private void edit(Optional<Place> place) {
        side.getSelectionModel().selectFirst();
        inspector.focus(place);
    }

    private void addSideTabs() {
        Tab live = new Tab("Live", new LiveDetails(monitor, document.selection(), services.errorLinks(), content));
        side.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        side.getTabs().add(new Tab("Properties", inspector));
        runController
                .phase()
                .flatMap(phase -> monitor.cursor().time().map(any -> true).orElse(phase != RunController.Phase.IDLE))
                .subscribe((before, hasNumbers) -> {
                    if (hasNumbers) {
                        side.getTabs().add(live);
                    } else {
                        side.getTabs().remove(live);
                    }
                });
    }

    private void addEmptyNote() {
        Node note = placeholder(
                "fth-mouse-pointer",
                "Start with a spout",
                "Drag File source here from the components on the left, or just type its name.\nThen add bolts, and drag from a card's right port to the next card.");
        note.setMouseTransparent(true);
        note.visibleProperty()
                .bind(document.checked()
                        .map(checked -> checked.components().isEmpty()
                                && checked.topology().notes().isEmpty()));
        content.getChildren().add(1, note);
    }

    private void describe() {
        title.set(document.topology().name() + (document.unsaved().getValue() ? " •" : ""));
        boolean changed = runController
                .run()
                .getValue()
                .filter(run -> !logic(run.drawn()).equals(logic(document.topology())))
                .isPresent();
        String debugging = runController
                .debugPort()
                .map(port -> "Debugging. The worker waits at its start for a debugger at " + port.address())
                .orElse("");
        content.setHint(pastHint()
                .orElse(changed ? "The drawing has changed since this run. Press Run to apply it." : debugging));
    }

    /** The past's numbers go on today's cards. */
    private Optional<String> pastHint() {
        return monitor.snapshot()
                .getValue()
                .filter(Snapshot::isPast)
                .flatMap(Snapshot::live)
                .map(then -> {
                    Map<String, DiagramCard> cards = designer.canvas().diagram().cards();
                    boolean same = then.components().size() == cards.size()
                            && then.components().stream().allMatch(component -> cards.containsKey(component.id()));
                    return same ? "" : "The drawing had other cards then. Open it under History to see it as it was.";
                });
    }

    private static Topology logic(Topology topology) {
        return topology.withName("").withPositions(Map.of()).withNotes(List.of());
    }
}
