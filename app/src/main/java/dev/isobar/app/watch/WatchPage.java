package dev.isobar.app.watch;

import dev.isobar.app.background.Background;
import dev.isobar.app.canvas.CanvasView;
import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.monitor.ErrorLinks;
import dev.isobar.app.monitor.LiveCanvas;
import dev.isobar.app.monitor.LiveDetails;
import dev.isobar.app.monitor.Monitor;
import dev.isobar.app.monitor.Sight;
import dev.isobar.app.monitor.Watched;
import dev.isobar.app.page.Page;
import dev.isobar.model.Position;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;

/** A topology on any cluster, read-only. Its cards move only if its graph changes. */
public final class WatchPage implements Page {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

    private final Watched watched;
    private final Background background;
    private final Monitor monitor = new Monitor();
    private final CanvasView canvas = new CanvasView(new SimpleObjectProperty<>(Selection.NONE), Optional.empty());
    private final LiveCanvas content;
    private final LiveDetails details;
    private ClusterGraph graph = ClusterGraph.EMPTY;
    private Map<String, Position> positions = Map.of();
    private Background.Job layout = Background.Job.NONE;

    public WatchPage(Watched watched, Background background, ErrorLinks links) {
        this.watched = watched;
        this.background = background;
        content = new LiveCanvas(canvas, monitor, links);
        details = new LiveDetails(monitor, canvas.selection(), content::openErrors);
        canvas.setOnOpen(content::openErrors);
        monitor.sight().subscribe(this::draw);
        monitor.watch(watched, POLL_INTERVAL);
    }

    public boolean shows(Watched other) {
        return other.cluster().address().equals(watched.cluster().address())
                && other.topology().id().equals(watched.topology().id());
    }

    @Override
    public ObservableValue<String> title() {
        return new SimpleStringProperty(watched.topology().name());
    }

    @Override
    public String icon() {
        return "fth-eye";
    }

    @Override
    public Node content() {
        return content;
    }

    @Override
    public Optional<Node> side() {
        return Optional.of(details);
    }

    @Override
    public Optional<CanvasView> canvas() {
        return Optional.of(canvas);
    }

    @Override
    public Optional<Monitor> monitor() {
        return Optional.of(monitor);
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
        monitor.sight().getValue().flatMap(Sight::live).ifPresent(live -> {
            ClusterGraph now = ClusterGraph.of(live);
            if (!now.equals(graph)) {
                graph = now;
                layout.cancel();
                layout = background.run(
                        now::layOut,
                        this::place,
                        failure -> content.setHint("The graph cannot be laid out: " + failure));
            }
            Diagram diagram = ClusterGraph.draw(live, positions);
            if (!diagram.equals(canvas.diagram())) {
                canvas.show(diagram);
            }
        });
    }

    private void place(Map<String, Position> laidOut) {
        positions = laidOut;
        draw();
        canvas.fit();
    }
}
