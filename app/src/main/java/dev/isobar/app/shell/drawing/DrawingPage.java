package dev.isobar.app.shell.drawing;

import static dev.isobar.app.kit.control.Nodes.styled;
import static java.util.stream.Collectors.toSet;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.design.designer.DrawingEditor;
import dev.isobar.app.design.document.Document;
import dev.isobar.app.design.document.DocumentFile;
import dev.isobar.app.design.drafts.DraftKeeper;
import dev.isobar.app.design.preview.PreviewSession;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.page.Page;
import dev.isobar.app.kit.page.Pages;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.operate.monitor.LiveCanvas;
import dev.isobar.app.operate.monitor.LiveDetails;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.MonitorPage;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.OpenDrawing;
import dev.isobar.app.operate.pages.LivePageLinks;
import dev.isobar.app.shell.run.DeployedDrawing;
import dev.isobar.app.shell.run.RunController;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.group.Use;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.VBox;

/** One open drawing: its editor, with the live numbers of its run on the same canvas. */
public final class DrawingPage implements MonitorPage, OpenDrawing {
    private final Pages pages;
    private final DocumentFile file;
    private final DrawingEditor editor;
    private final PreviewSession preview;
    private final RunController runController;
    private final LiveCanvas content;
    private final Node frame;
    private final TabPane side = styled(new TabPane(), "side-tabs", Styles.DENSE);
    private final StringProperty title = new SimpleStringProperty();
    private Predicate<String> openResults = card -> false;

    /** {@code newEditor} is given this page. */
    public DrawingPage(
            Pages pages,
            DocumentFile file,
            Function<Page, DrawingEditor> newEditor,
            PreviewSession preview,
            RunController runController,
            LivePageLinks livePages,
            ErrorLinks errorLinks) {
        this.pages = pages;
        this.file = file;
        this.preview = preview;
        this.runController = runController;
        editor = newEditor.apply(this);
        content = new LiveCanvas(canvas(), monitor(), errorLinks);
        content.getChildren().addAll(1, List.of(livePages, editor.emptyNote()));
        frame = new VBox(file.banners(), runController.notice(), Nodes.growing(content));
        canvas().setOnOpen(card -> {
            if (!content.openErrors(card) && !openResults.test(card)) {
                editor.openCode(card);
            }
        });
        addSideTabs(errorLinks);
        document().checked().subscribe(checked -> describe());
        document().unsaved().subscribe(this::describe);
        runController.run().subscribe(this::describe);
        monitor().cursor().time().subscribe((before, now) -> describe());
    }

    public Document document() {
        return editor.document();
    }

    public DrawingEditor editor() {
        return editor;
    }

    public PreviewSession preview() {
        return preview;
    }

    public RunController runController() {
        return runController;
    }

    @Override
    public Topology topology() {
        return document().topology();
    }

    @Override
    public Bindings bindings() {
        return document().bindings();
    }

    @Override
    public boolean started(WatchedTopology run) {
        return runController.started(run);
    }

    @Override
    public void follow(WatchedTopology run, Edit edit) {
        runController.changed(run, edit);
    }

    @Override
    public void showEdited(Edit edit) {
        document().apply(edit);
        pages.show(this);
    }

    @Override
    public void startOn(NamedCluster cluster) {
        runController.startOn(cluster);
    }

    @Override
    public ObservableValue<String> title() {
        return title;
    }

    @Override
    public String icon() {
        return document().isSavedGroup() ? Use.ICON : "fth-share-2";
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
    public CanvasView canvas() {
        return editor.designer().canvas();
    }

    @Override
    public Monitor monitor() {
        return runController.monitor();
    }

    @Override
    public void setOnOpenResults(Predicate<String> open) {
        openResults = open;
    }

    @Override
    public void setShown(boolean shown) {
        document().commitTyping();
        monitor().setPaused(!shown);
    }

    @Override
    public void confirmClose(Runnable then) {
        runController.confirmClose(() -> file.confirmClose(then));
    }

    @Override
    public void closed() {
        file.closed();
        preview.close();
        runController.close();
    }

    DraftKeeper draftKeeper() {
        return file.draftKeeper();
    }

    private void addSideTabs(ErrorLinks errorLinks) {
        Tab live = new Tab("Live", new LiveDetails(monitor(), document().selection(), errorLinks, content));
        side.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        side.getTabs().add(new Tab("Properties", editor.inspector()));
        editor.setOnEdit(side.getSelectionModel()::selectFirst);
        runController
                .phase()
                .flatMap(phase -> monitor().cursor().time().map(any -> true).orElse(phase != RunController.Phase.IDLE))
                .subscribe((before, hasNumbers) -> {
                    if (hasNumbers) {
                        side.getTabs().add(live);
                    } else {
                        side.getTabs().remove(live);
                    }
                });
    }

    private void describe() {
        title.set(topology().name() + (document().unsaved().getValue() ? " •" : ""));
        Optional<Topology> running = runController.run().getValue().map(DeployedDrawing::drawn);
        content.setHint(monitor()
                .snapshot()
                .getValue()
                .filter(Snapshot::isPast)
                .flatMap(Snapshot::live)
                .map(then -> DrawingHint.ofPast(
                        topology(),
                        then.components().stream().map(LiveComponent::id).collect(toSet())))
                .orElseGet(() -> DrawingHint.ofRun(topology(), running, runController.debugPort())));
    }
}
