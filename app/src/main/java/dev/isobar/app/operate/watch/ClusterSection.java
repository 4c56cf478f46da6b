package dev.isobar.app.operate.watch;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.background.ViewPoller;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** One cluster in the explorer. */
final class ClusterSection extends VBox {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(5);
    private static final Duration SANDBOX_INTERVAL = Duration.ofSeconds(1);

    private final NamedCluster cluster;
    private final ClusterExplorer.Links links;
    private final FontIcon chevron = new FontIcon();
    private final Button fold;
    private final StringProperty name = new SimpleStringProperty();
    private final MenuButton more =
            styled(new MenuButton("", new FontIcon("fth-more-horizontal")), Styles.FLAT, Tweaks.NO_ARROW, "more");
    private final VBox topologies = column("entries");
    private final Label note = paragraph("", "hint", "note");
    private final VBox body = column("entries", note, topologies);
    private List<String> listed = List.of();
    private Background.Job polling = Background.Job.NONE;
    private String failure = "";
    private boolean shown;

    ClusterSection(NamedCluster cluster, ClusterExplorer.Links links) {
        this.cluster = cluster;
        this.links = links;
        fold = styled(new Button("", chevron), Styles.FLAT, "fold");
        fold.setOnAction(event -> setUnfolded(!body.isVisible()));
        Button open = new Action("", () -> {
                    setUnfolded(true);
                    links.open(cluster);
                })
                .named(name)
                .icon(cluster.icon())
                .entry();
        explain(open, () -> "Show the machines of " + cluster.name());
        explain(note, () -> failure);
        say(note, "");
        getChildren().addAll(row("cluster", fold, growing(open), more), body);
        setUnfolded(false);
    }

    /** Call it when the cluster's profile may have changed. */
    void describe() {
        name.set(cluster.name());
        fold.setAccessibleText("Topologies of " + cluster.name());
        more.setAccessibleText("Actions on " + cluster.name());
        more.getItems()
                .setAll(links.actions(cluster).stream().map(Action::menuItem).toList());
    }

    void setUnfolded(boolean unfolded) {
        Nodes.show(body, unfolded);
        chevron.setIconLiteral(unfolded ? "fth-chevron-down" : "fth-chevron-right");
        setShown(shown);
    }

    void setShown(boolean visible) {
        shown = visible;
        polling.cancel();
        if (shown && body.isVisible()) {
            if (listed.isEmpty() && !cluster.isSandbox()) {
                say(note, "Connecting…");
            }
            polling = ViewPoller.start(
                    () -> cluster.isStoppedSandbox()
                            ? List.of()
                            : cluster.connect().topologies(),
                    cluster.isSandbox() ? SANDBOX_INTERVAL : POLL_INTERVAL,
                    this::receive);
        }
    }

    private void receive(Poller.Update<List<TopologySummary>> update) {
        failure = update.failure().map(Throwable::getMessage).orElse("");
        boolean empty = update.value().filter(List::isEmpty).isPresent() && !cluster.isSandbox();
        say(
                note,
                !failure.isEmpty() ? "No answer. Click its name to see why." : empty ? "No topology runs there." : "");
        state(note, "failing", !failure.isEmpty());
        state(topologies, "stale", !failure.isEmpty());
        update.value().ifPresent(found -> {
            List<String> now = found.stream()
                    .map(topology -> topology.id() + stateOf(topology))
                    .toList();
            if (!now.equals(listed)) {
                listed = now;
                topologies.getChildren().setAll(found.stream().map(this::entry).toList());
            }
        });
    }

    private Node entry(TopologySummary topology) {
        Button entry = new Action(topology.name(), () -> links.open(new WatchedTopology(cluster, topology)))
                .icon(
                        switch (topology.status()) {
                            case ACTIVE, UNKNOWN -> topology.workers() == 0 ? "fth-clock" : "fth-activity";
                            case INACTIVE -> "fth-pause";
                            case REBALANCING -> "fth-shuffle";
                            case KILLED -> "fth-x-circle";
                        })
                .entry();
        explain(entry, topology::id);
        String state = stateOf(topology);
        state(entry, "good", state.isEmpty());
        return row("topology", growing(entry), whole(state, "help"));
    }

    /** Empty for an active topology that has workers. */
    private static String stateOf(TopologySummary topology) {
        if (topology.status() == TopologyStatus.ACTIVE) {
            return topology.workers() == 0 ? "waiting" : "";
        }
        return topology.status().name().toLowerCase(Locale.ROOT);
    }
}
