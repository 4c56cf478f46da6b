package dev.isobar.app.operate.watch;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;

import atlantafx.base.theme.Styles;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.operate.monitor.ErrorLinks;
import dev.isobar.app.operate.monitor.LiveCanvas;
import dev.isobar.app.operate.monitor.LiveDetails;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.MonitorPage;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.app.operate.operations.OperationActions;
import dev.isobar.app.operate.operations.Operations;
import dev.isobar.app.operate.pages.LivePageLinks;
import dev.isobar.cluster.history.History;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.javafx.FontIcon;

/** A topology on any cluster, or its history alone, read-only. Its cards move only if its graph changes. */
public final class WatchPage implements MonitorPage {

    private final WatchedTopology watched;
    private final Background background;
    private final Monitor monitor;
    private final CanvasView canvas = new CanvasView(new SimpleObjectProperty<>(Selection.NONE), Optional.empty());
    private final LiveCanvas content;
    private final LiveDetails details;
    private final Optional<Topology> drawing;
    private final BorderPane page;
    private DrawnLayout drawn = DrawnLayout.NONE;
    private ClusterGraph graph = ClusterGraph.EMPTY;
    private Map<String, Position> positions = Map.of();
    private Background.Job layout = Background.Job.NONE;
    private Predicate<String> openResults = card -> false;

    /** {@code drawing} is the open one of this name, if there is one. */
    public WatchPage(
            WatchedTopology watched,
            Optional<Topology> drawing,
            History history,
            Background background,
            ErrorLinks links,
            Operations operations,
            Function<Monitor, LivePageLinks> pageLinks) {
        this.drawing = drawing;
        this.watched = watched;
        this.background = background;
        monitor = new Monitor(history, background);
        content = new LiveCanvas(canvas, monitor, links);
        content.getChildren().add(1, pageLinks.apply(monitor));
        details = new LiveDetails(monitor, canvas.selection(), links, content);
        canvas.setOnOpen(card -> {
            if (!content.openErrors(card) && !openResults.test(card)) {
                content.openExecutors(card);
            }
        });
        monitor.snapshot().subscribe(this::draw);
        OperationActions actions = OperationActions.on(new SimpleObjectProperty<>(monitor), operations);
        Label name = label(watched.title() + (watched.cluster().isReadOnly() ? " (read-only)" : ""), "name");
        name.setGraphic(new FontIcon(watched.cluster().icon()));
        page = new BorderPane(content);
        page.setTop(
                watched.cluster().isHistoryOnly() || watched.cluster().isReadOnly()
                        ? row("page-head", name)
                        : row(
                                "page-head",
                                growing(name),
                                actions.activate().button(Styles.SMALL),
                                actions.deactivate().button(Styles.SMALL),
                                actions.rebalance().button(Styles.SMALL),
                                actions.kill().button(Styles.SMALL, Styles.DANGER, Styles.BUTTON_OUTLINED)));
        monitor.watch(watched);
    }

    /** After a redeploy, the new run. */
    public WatchedTopology watched() {
        return monitor.last().getValue();
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty(watched.topology().name());
    }

    @Override
    public String icon() {
        return watched.cluster().isHistoryOnly() ? watched.cluster().icon() : "fth-eye";
    }

    @Override
    public Node content() {
        return page;
    }

    @Override
    public Optional<Node> side() {
        return Optional.of(details);
    }

    @Override
    public CanvasView canvas() {
        return canvas;
    }

    @Override
    public Monitor monitor() {
        return monitor;
    }

    @Override
    public void setOnOpenResults(Predicate<String> open) {
        openResults = open;
    }

    @Override
    public void setShown(boolean shown) {
        monitor.setPaused(!shown);
    }

    @Override
    public void closed() {
        layout.cancel();
        monitor.stop();
    }

    private void draw() {
        monitor.shownTopology().ifPresent(live -> {
            ClusterGraph now = ClusterGraph.of(live);
            if (!now.equals(graph)) {
                graph = now;
                DrawnLayout latest = DrawnLayout.of(live.reading().config(), drawing);
                drawn = latest;
                layout.cancel();
                layout = background.run(
                        () -> now.layOut(latest),
                        this::place,
                        failure -> content.setHint("The graph cannot be laid out: " + failure));
            }
            canvas.groups().show(ClusterGraph.draw(live, positions, drawn), drawn.groups());
        });
    }

    private void place(Map<String, Position> laidOut) {
        positions = laidOut;
        draw();
        canvas.fit();
    }
}
