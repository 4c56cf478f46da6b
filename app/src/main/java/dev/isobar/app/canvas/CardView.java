package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.tile;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.layout.CardSize;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** The node of one card. */
final class CardView extends Pane {
    private final StackPane tile = new StackPane();
    private final Label name = label("", "name");
    private final Label kind = label("", "kind", "detail");
    private final Label executors = whole("", "executors", "detail");
    private final Label summary = label("", "summary");
    private final Label fields = label("", "fields");
    private final VBox settings = column("settings", summary, fields);
    private final StackPane body = growing(styled(new StackPane(settings), "detail"));
    private final Group ports = styled(new Group(), "detail");
    private final MarkerView marker = new MarkerView();
    private final Function<Port, String> portTooltip;
    private @Nullable Gauges gauges;
    private @Nullable Label flag;
    private @Nullable Label caveat;
    private DiagramCard card;
    private Optional<Figures.OfCard> figures = Optional.empty();

    CardView(DiagramCard card, Function<Port, String> portTooltip) {
        this.portTooltip = portTooltip;
        this.card = card;
        VBox face = column(
                "face",
                row("head", tile, growing(column("titles", row("title", growing(name), executors), kind))),
                body);
        face.setMinSize(CardSize.WIDTH, CardSize.HEIGHT);
        face.setPrefSize(CardSize.WIDTH, CardSize.HEIGHT);
        face.setMaxSize(CardSize.WIDTH, CardSize.HEIGHT);
        marker.relocate(CardSize.WIDTH - 14, -10);
        getChildren().addAll(face, ports, marker);
        getStyleClass().add("component");
        setPickOnBounds(false);
        explain(name, () -> name.prefWidth(-1) > name.getWidth() ? name.getText() : "");

        explain(executors, () -> figures.isPresent() ? "Click to see each executor's share, and the hottest keys" : "");
        relocate(card.position().x(), card.position().y());
        fill();
    }

    void show(DiagramCard next) {
        if (next.equals(card)) {
            return;
        }
        boolean onlyMoved = card.at(next.position()).equals(next);
        card = next;
        relocate(card.position().x(), card.position().y());
        if (!onlyMoved) {
            fill();
        }
    }

    void show(Optional<Figures.OfCard> next) {
        if (next.equals(figures)) {
            return;
        }
        figures = next;
        if (next.isEmpty()) {
            gauges = null;
            body.getChildren().setAll(settings);
        } else {
            if (gauges == null) {
                gauges = new Gauges();
                body.getChildren().setAll(gauges);
            }
            gauges.show(next.get());
        }
        showActivity();
        showMarker();
    }

    /** Shows a word above the card. An empty word hides the flag. */
    void flag(String word) {
        if (flag == null && !word.isEmpty()) {
            flag = label("", "flag");
            flag.setGraphic(new FontIcon("fth-thermometer"));
            flag.relocate(10, -15);
            getChildren().add(flag);
        }
        if (flag != null) {
            say(flag, word);
        }
    }

    private void fill() {
        tile.getChildren().setAll(tile(card.icon(), card.role()));
        name.setText(card.id());
        showActivity();
        executors.setText("×" + card.executors());
        say(summary, card.summary());
        say(fields, card.fields());
        showCaveat();
        setAccessibleText(card.id() + ", " + card.kind()
                + card.caveat().map(cost -> ", " + cost.label()).orElse(""));
        ports.getChildren().clear();
        if (card.takesInput()) {
            addPort(Port.input(card.id()), "input");
        }
        for (String stream : card.streams()) {
            Circle port = addPort(Port.output(card.id(), stream), "output");
            state(port, "errors", stream.equals(ComponentType.ERRORS_STREAM));
            if (!stream.equals(ComponentType.DEFAULT_STREAM) && !stream.equals(ComponentType.ERRORS_STREAM)) {
                Label caption = label(stream, "port-name");
                caption.setMouseTransparent(true);
                caption.relocate(port.getCenterX() + 10, port.getCenterY() - 8);
                ports.getChildren().add(caption);
            }
        }
        showMarker();
    }

    private void showCaveat() {
        if (caveat == null && card.caveat().isPresent()) {
            caveat = label("", "caveat", "detail");
            caveat.setGraphic(new FontIcon("fth-shield-off"));
            caveat.relocate(10, -14);
            explain(caveat, () -> card.caveat().map(Caveat::sentence).orElse(""));
            getChildren().add(caveat);
        }
        if (caveat != null) {
            say(caveat, card.caveat().map(Caveat::label).orElse(""));
        }
    }

    /** The activity replaces the name of the card's type, since the icon shows the type too. */
    private void showActivity() {
        Optional<Figures.Activity> activity = figures.flatMap(Figures.OfCard::activity);
        Optional<Figures.Activity.Kind> now = activity.map(Figures.Activity::kind);
        kind.setText(activity.map(Figures.Activity::text).orElse(card.kind()));
        state(this, "busy", now.equals(Optional.of(Figures.Activity.Kind.BUSY)));
        state(this, "blamed", now.equals(Optional.of(Figures.Activity.Kind.BLAMED)));
        state(this, "held-up", now.equals(Optional.of(Figures.Activity.Kind.BACK_PRESSURED)));
    }

    private Circle addPort(Port which, String style) {
        Point2D at = card.pointOf(which)
                .subtract(card.position().x(), card.position().y());
        Circle port = styled(new Circle(at.getX(), at.getY(), 6), "port", style);
        port.setAccessibleText(which.label());
        explain(port, () -> portTooltip.apply(which));
        ports.getChildren().add(port);
        return port;
    }

    private void showMarker() {
        marker.show(
                figures.flatMap(Figures.OfCard::error)
                        .map(error -> new Marker(true, error + "\n\nDouble-click the card for details."))
                        .or(card::marker),
                this);
    }
}
