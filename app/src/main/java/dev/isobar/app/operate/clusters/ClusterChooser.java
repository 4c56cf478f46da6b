package dev.isobar.app.operate.clusters;

import static dev.isobar.app.kit.control.Nodes.state;

import dev.isobar.app.kit.action.Action;
import java.util.List;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import org.kordamp.ikonli.javafx.FontIcon;

/** Chooses the cluster that Run submits to. It has a warning colour for any cluster but the sandbox. */
public final class ClusterChooser extends MenuButton {
    private static final double WIDEST = 200;

    private final KnownClusters clusters;
    private final List<Action> more;

    public ClusterChooser(KnownClusters clusters, List<Action> more) {
        this.clusters = clusters;
        this.more = more;
        getStyleClass().add("cluster-chooser");
        setAccessibleText("Cluster");
        setMnemonicParsing(false);
        setFocusTraversable(false);
        setMinWidth(USE_PREF_SIZE);
        setMaxWidth(WIDEST);
        clusters.all().subscribe(this::fill);
        clusters.chosen().subscribe(chosen -> fill());
        clusters.timestamped().subscribe(this::fill);
    }

    private void fill() {
        NamedCluster chosen = clusters.chosen().get();
        setText(chosen.name());
        setGraphic(new FontIcon(chosen.icon()));
        state(this, "remote", !chosen.isSandbox());
        getItems().setAll(clusters.all().stream().map(this::item).toList());
        CheckMenuItem timestamp = new CheckMenuItem("Add the Time to the Topology's Name");
        timestamp.setSelected(clusters.timestamped().get());
        timestamp.setOnAction(event -> clusters.timestamped().set(timestamp.isSelected()));
        timestamp.setDisable(chosen.isSandbox());
        getItems().addAll(new SeparatorMenuItem(), timestamp, new SeparatorMenuItem());
        more.forEach(action -> getItems().add(action.menuItem()));
    }

    private MenuItem item(NamedCluster cluster) {
        String about = cluster.isSandbox()
                ? ": real Storm on this computer"
                : cluster.isReadOnly() ? ": read-only" : cluster.hasNimbus() ? "" : ": needs Nimbus in its profile";
        RadioMenuItem item = new RadioMenuItem(cluster.name() + about);
        item.setMnemonicParsing(false);
        item.setToggleGroup(new ToggleGroup());
        item.setSelected(cluster.equals(clusters.chosen().get()));
        item.setDisable(!cluster.hasNimbus());
        item.setOnAction(event -> clusters.chosen().set(cluster));
        return item;
    }
}
