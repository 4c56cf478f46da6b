package dev.isobar.app.operate.watch;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Lists the clusters and their topologies. A cluster is polled only while it is unfolded and visible. */
public final class ClusterExplorer extends VBox implements AutoCloseable {
    private final KnownClusters clusters;
    private final Links links;
    private final VBox sections = column("entries");
    private final Map<NamedCluster, ClusterSection> byCluster = new HashMap<>();
    private boolean shown;

    /** What the explorer's entries open. */
    public interface Links {
        void open(NamedCluster cluster);

        void open(WatchedTopology topology);

        /** What else can be done to a cluster. */
        List<Action> actions(NamedCluster cluster);
    }

    public ClusterExplorer(KnownClusters clusters, Action add, Links links) {
        this.clusters = clusters;
        this.links = links;
        Label faults = paragraph("", "hint", "fault");
        clusters.faults().subscribe(text -> say(faults, text));
        getStyleClass().add("clusters");
        getChildren().add(Nodes.section("CLUSTERS", column("entries", sections, faults, styled(add.entry(), "add"))));
        clusters.all().subscribe(this::fill);
        fill();
        clusters.chosen().subscribe(this::unfold);
    }

    /** Shows a cluster's topologies, as they are now. */
    public void unfold(NamedCluster cluster) {
        Optional.ofNullable(byCluster.get(cluster)).ifPresent(section -> section.setUnfolded(true));
    }

    /** Lets the list take all the height that the other explorers leave. */
    public void setTall(boolean tall) {
        Nodes.state(this, "tall", tall);
        VBox.setVgrow(this, tall ? Priority.ALWAYS : null);
        // With no height of its own to ask for, a long list scrolls and does not squeeze the others.
        setPrefHeight(tall ? 0 : USE_COMPUTED_SIZE);
    }

    public void setShown(boolean visible) {
        shown = visible;
        byCluster.values().forEach(section -> section.setShown(visible));
    }

    @Override
    public void close() {
        setShown(false);
    }

    private void fill() {
        byCluster.forEach((cluster, section) -> section.setShown(false));
        byCluster.keySet().retainAll(clusters.all());
        sections.getChildren()
                .setAll(clusters.all().stream()
                        .map(cluster ->
                                byCluster.computeIfAbsent(cluster, absent -> new ClusterSection(cluster, links)))
                        .toList());
        byCluster.values().forEach(ClusterSection::describe);
        setShown(shown);
    }
}
