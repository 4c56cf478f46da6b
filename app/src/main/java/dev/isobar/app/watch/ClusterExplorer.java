package dev.isobar.app.watch;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.explain;
import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.label;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static dev.isobar.app.look.Parts.say;
import static dev.isobar.app.look.Parts.styled;

import dev.isobar.app.action.Action;
import dev.isobar.app.background.Newest;
import dev.isobar.app.look.Parts;
import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** Lists the topologies of each watched cluster. A click opens one. */
public final class ClusterExplorer extends VBox implements AutoCloseable {
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(5);

    private final VBox sections = column("entries");
    private final Map<String, Section> byAddress = new HashMap<>();
    private final Consumer<Watched> open;

    public ClusterExplorer(Action watchCluster, Consumer<Watched> open) {
        this.open = open;
        getChildren().add(Parts.section("CLUSTERS", column("entries", sections, styled(watchCluster.entry(), "add"))));
    }

    public void add(Cluster cluster) {
        byAddress.computeIfAbsent(cluster.address(), address -> new Section(cluster));
    }

    @Override
    public void close() {
        List.copyOf(byAddress.values()).forEach(Section::remove);
    }

    private final class Section {
        private final Cluster cluster;
        private final VBox topologies = column("entries");
        private final Label note = paragraph("", "hint");
        private final VBox view;
        private final Poller<List<TopologySummary>> poller;
        private List<String> listed = List.of();

        Section(Cluster cluster) {
            this.cluster = cluster;
            Label name = label(cluster.address().replaceFirst("^https?://", ""), "folder");
            name.setGraphic(new FontIcon("fth-server"));
            explain(name, cluster::address);
            say(note, "");
            view = column(
                    "entries",
                    row(
                            "cluster",
                            growing(name),
                            new Action("Remove from the List", this::remove)
                                    .icon("fth-x")
                                    .iconButton()),
                    topologies,
                    note);
            sections.getChildren().add(view);
            poller = Poller.start(cluster::topologies, POLL_INTERVAL, new Newest<>(this::receive));
        }

        private void receive(Poller.Update<List<TopologySummary>> update) {
            List<TopologySummary> found = update.value().orElse(List.of());
            say(
                    note,
                    update.failure()
                            .map(Throwable::getMessage)
                            .orElse(
                                    found.isEmpty()
                                            ? "No topology runs there. One is listed as soon as it does."
                                            : ""));
            List<String> ids = found.stream().map(TopologySummary::id).toList();
            if (!ids.equals(listed)) {
                listed = ids;
                topologies
                        .getChildren()
                        .setAll(found.stream()
                                .map(topology -> new Action(
                                                topology.name(), () -> open.accept(new Watched(cluster, topology)))
                                        .icon("fth-eye")
                                        .entry())
                                .toList());
            }
        }

        private void remove() {
            poller.close();
            byAddress.remove(cluster.address());
            sections.getChildren().remove(view);
        }
    }
}
