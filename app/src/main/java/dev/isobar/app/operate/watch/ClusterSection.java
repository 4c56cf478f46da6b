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
import dev.isobar.app.operate.clusters.VerdictIcon;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.fleet.FleetWatch;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.Poller;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** One cluster in the explorer. */
final class ClusterSection extends VBox {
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
        fold = styled(new Button("", chevron), Styles.FLAT, "disclosure");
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
            state(topologies, "stale", true);
            polling = ViewPoller.start(
                    cluster::fleet, cluster.isSandbox() ? SANDBOX_INTERVAL : FleetWatch.INTERVAL, this::receive);
        }
    }

    private void receive(Poller.Update<Fleet> update) {
        Fleet found = Fleet.of(update);
        failure = found.unreachable().orElse("");
        // By name, so that an entry does not move under the pointer when its health changes.
        List<FleetTopology> fleet = found.topologies().stream()
                .sorted(Comparator.comparing(FleetTopology::name))
                .toList();
        boolean empty = fleet.isEmpty() && !cluster.isSandbox();
        say(
                note,
                !failure.isEmpty() ? "No answer. Click its name to see why." : empty ? "No topology runs there." : "");
        state(note, "failing", !failure.isEmpty());
        state(topologies, "stale", !failure.isEmpty());
        List<String> ids =
                fleet.stream().map(topology -> topology.summary().id()).toList();
        if (!ids.equals(listed)) {
            listed = ids;
            topologies.getChildren().setAll(fleet.stream().map(Entry::new).toList());
        }
        for (int i = 0; i < fleet.size(); i++) {
            ((Entry) topologies.getChildren().get(i)).show(fleet.get(i));
        }
    }

    /** One topology. It is changed in place, since replacing a button between a press and its release loses the click. */
    private final class Entry extends HBox {
        private final Button button;
        private final Label word = whole("", "help");
        private FleetTopology topology;

        Entry(FleetTopology first) {
            topology = first;
            button = new Action(first.name(), () -> links.open(new WatchedTopology(cluster, topology.summary())))
                    .entry();
            explain(
                    button,
                    () -> topology.verdict().reason() + "\n"
                            + topology.summary().id());
            getStyleClass().add("topology");
            setAlignment(Pos.CENTER_LEFT);
            getChildren().addAll(growing(button), word);
        }

        void show(FleetTopology now) {
            Verdict.State state = now.verdict().state();
            if (button.getGraphic() == null || state != topology.verdict().state()) {
                button.setGraphic(new VerdictIcon(state));
                word.setText(state == Verdict.State.HEALTHY ? "" : state.label().toLowerCase(Locale.ROOT));
            }
            topology = now;
        }
    }
}
