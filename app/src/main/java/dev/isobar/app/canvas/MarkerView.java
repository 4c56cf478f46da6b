package dev.isobar.app.canvas;

import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.kit.control.Nodes;
import java.util.Locale;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.javafx.FontIcon;

/** The error, warning or change icon on a card or wire, so that colour is never the only sign. */
final class MarkerView extends StackPane {
    private Optional<Marker> marker = Optional.empty();

    MarkerView() {
        getStyleClass().add("marker");
        Nodes.show(this, false);
        Nodes.explain(this, () -> marker.map(Marker::text).orElse(""));
    }

    /** Also gives {@code owner} the state {@code error} or {@code warning}. */
    void show(Optional<Marker> next, Node owner) {
        if (next.equals(marker)) {
            return;
        }
        marker = next;
        Nodes.show(this, next.isPresent());
        next.ifPresent(shown -> {
            String icon = shown.change().map(Marker.Change::icon).orElse("fth-alert-triangle");
            getChildren().setAll(shown.error() ? new Label("!") : new FontIcon(icon));
        });
        setAccessibleText(next.map(Marker::text).orElse(""));
        Nodes.state(owner, "error", next.filter(Marker::error).isPresent());
        boolean warning =
                next.filter(shown -> !shown.error() && shown.change().isEmpty()).isPresent();
        Nodes.state(owner, "warning", warning);
        showChange(next, owner);
    }

    /** Gives a node the state {@code added}, {@code removed} or {@code changed}. */
    static void showChange(Optional<Marker> marker, Node node) {
        Optional<Marker.Change> shown = marker.flatMap(Marker::change);
        for (Marker.Change change : Marker.Change.values()) {
            Nodes.state(node, change.name().toLowerCase(Locale.ROOT), shown.equals(Optional.of(change)));
        }
    }
}
