package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.canvas.diagram.Port;
import dev.isobar.app.canvas.diagram.RecordPath;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.layout.CardSize;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.geometry.Dimension2D;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.transform.Scale;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.javafx.FontIcon;

/** The node of one card: its face, its ports, and the signs on its edges. All its text has one scale. */
final class CardView extends Pane {
    static final Dimension2D NO_ROOM = new Dimension2D(0, 0);

    private static final double PORT = 6;
    private static final double SMALLEST_WITH_MARKER = 0.1;

    private final Scale textScale = new Scale();
    private final CardFace face = new CardFace();
    private final Group ports = styled(new Group(), "detail");
    private final MarkerView marker = new MarkerView();
    private final Function<Port, String> portTooltip;
    private @Nullable Label flag;
    private @Nullable Label caveat;
    private @Nullable Label trouble;
    private @Nullable Label progress;
    private @Nullable StopFace stopFace;
    private Optional<RecordPath.Stop> stop = Optional.empty();
    private DiagramCard card;
    private Optional<Figures.OfCard> figures = Optional.empty();
    private double zoom = 1;
    private Dimension2D room = NO_ROOM;

    CardView(DiagramCard card, Function<Port, String> portTooltip) {
        this.portTooltip = portTooltip;
        this.card = card;
        getChildren().addAll(scaled(face), ports, scaled(marker));
        getStyleClass().add("component");
        setUserData(Selection.of(card.id()));
        setPickOnBounds(false);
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
        face.show(next);
        trouble = sign(trouble, "trouble", next.map(Figures.OfCard::trouble).orElse(""));
        progress = sign(progress, "progress", next.map(Figures.OfCard::progress).orElse(""));
        showMarker();
    }

    /** {@code nextRoom} is how far the card may spread on each side when it is seen from afar. */
    void zoomTo(double nextZoom, Dimension2D nextRoom) {
        double scale = Detail.textScale(nextZoom);
        if (scale != textScale.getX() || !nextRoom.equals(room)) {
            zoom = nextZoom;
            room = nextRoom;
            textScale.setX(scale);
            textScale.setY(scale);
            face.setCompact(Detail.at(zoom) != Detail.FULL);
            state(this, "compact", Detail.at(zoom) != Detail.FULL);
            requestLayout();
        }
    }

    /** Shows what a followed record did here, in place of the face. */
    void cover(Optional<RecordPath.Stop> next) {
        if (!next.equals(stop)) {
            stop = next;
            getChildren().remove(stopFace);
            stopFace = next.map(shown -> scaled(new StopFace(card.id(), shown))).orElse(null);
            if (stopFace != null) {
                getChildren().add(getChildren().indexOf(face) + 1, stopFace);
            }
        }
    }

    /** Shows a word above the card. An empty word hides the flag. */
    void flag(String word) {
        flag = sign(flag, "flag", word);
        if (flag != null && flag.getGraphic() == null) {
            flag.setGraphic(new FontIcon("fth-thermometer"));
        }
    }

    @Override
    protected double computePrefWidth(double height) {
        return CardSize.WIDTH;
    }

    @Override
    protected double computePrefHeight(double width) {
        return CardSize.HEIGHT;
    }

    @Override
    protected void layoutChildren() {
        double scale = textScale.getX();
        Detail detail = Detail.at(zoom);
        double growth = (Detail.cardScale(zoom) - 1) / 2;
        double left = -Math.min(room.getWidth(), growth * CardSize.WIDTH);
        double top = -Math.min(room.getHeight(), growth * CardSize.HEIGHT);
        double width = CardSize.WIDTH - 2 * left;
        face.resizeRelocate(left, top, width / scale, (CardSize.HEIGHT - 2 * top) / scale);
        if (stopFace != null) {
            stopFace.resizeRelocate(left, top, face.getWidth(), face.getHeight());
        }
        marker.autosize();
        double overlap = (detail == Detail.FULL ? 14 : 8) * scale;
        marker.relocate(left + width - overlap, top + overlap - marker.getHeight() * scale);
        marker.setOpacity(zoom < SMALLEST_WITH_MARKER ? 0 : 1);
        for (Node part : ports.getChildren()) {
            if (part instanceof Circle port) {
                port.setRadius(PORT * Math.sqrt(scale));
            }
        }
        layOutPortNames(scale);
        layOutAbove(detail, scale);
        layOutBelow(detail, scale);
    }

    /** From afar the names are taller than the gaps between their ports, so they spread evenly up and down. */
    private void layOutPortNames(double scale) {
        List<Label> names = ports.getChildren().stream()
                .filter(Label.class::isInstance)
                .map(Label.class::cast)
                .toList();
        double bottom = Double.NEGATIVE_INFINITY;
        double pushed = 0;
        for (Label name : names) {
            Circle port = (Circle) name.getUserData();
            name.autosize();
            double height = name.getHeight() * scale;
            double beside = port.getCenterY() - height / 2;
            name.relocate(port.getCenterX() + port.getRadius() + PORT, Math.max(beside, bottom));
            pushed = name.getLayoutY() - beside;
            bottom = name.getLayoutY() + height + scale;
        }
        for (Label name : names) {
            name.setLayoutY(name.getLayoutY() - pushed / 2);
        }
    }

    private void layOutAbove(Detail detail, double scale) {
        double x = detail == Detail.FULL ? 10 : 0;
        double overlap = detail == Detail.FULL ? 7 : 2;
        if (flag != null && place(flag, detail != Detail.FAR)) {
            flag.relocate(x, (overlap - flag.getHeight()) * scale);
            x += (flag.getWidth() + 3) * scale;
        }
        if (caveat != null) {
            boolean inWords = detail.labelsWires() && (flag == null || !flag.isVisible());
            caveat.setContentDisplay(inWords ? ContentDisplay.LEFT : ContentDisplay.GRAPHIC_ONLY);
            place(caveat, detail != Detail.FAR);
            caveat.relocate(x, (overlap - caveat.getHeight()) * scale);
        }
    }

    private void layOutBelow(Detail detail, double scale) {
        double y = CardSize.HEIGHT + 2;
        if (trouble != null && place(trouble, detail != Detail.FAR)) {
            trouble.relocate(detail == Detail.FULL ? 12 : 0, CardSize.HEIGHT - (detail == Detail.FULL ? 7 : 2 * scale));
            y = trouble.getLayoutY() + trouble.getHeight() * scale;
        }
        if (progress != null && place(progress, detail == Detail.FULL)) {
            progress.resizeRelocate(12, y, Math.min(progress.getWidth(), CardSize.WIDTH), progress.getHeight());
        }
    }

    /** Gives a sign its size, and returns whether it is shown. */
    private static boolean place(Label sign, boolean wanted) {
        sign.setVisible(wanted && !sign.getText().isEmpty());
        sign.autosize();
        return sign.isVisible();
    }

    /** A label on the card's edge, which is made when it first has something to say. */
    private @Nullable Label sign(@Nullable Label made, String style, String text) {
        Label sign = made;
        if (sign == null && !text.isEmpty()) {
            sign = scaled(label("", style));
            getChildren().add(sign);
        }
        if (sign != null) {
            sign.setText(text);
        }
        return sign;
    }

    private <T extends Node> T scaled(T node) {
        node.getTransforms().add(textScale);
        return node;
    }

    private void fill() {
        face.show(card);
        caveat = sign(caveat, "caveat", card.caveat().map(Caveat::label).orElse(""));
        if (caveat != null && caveat.getGraphic() == null) {
            caveat.setGraphic(new FontIcon("fth-shield-off"));
            explain(caveat, () -> card.caveat().map(Caveat::sentence).orElse(""));
        }
        setAccessibleText(card.id() + ", " + card.kind()
                + card.caveat().map(cost -> ", " + cost.label()).orElse(""));
        ports.getChildren().clear();
        if (card.takesInput()) {
            addPort(Port.input(card.id()), "input");
        }
        for (String stream : card.streams()) {
            Circle port = addPort(Port.output(card.id(), stream), "output");
            state(port, "errors", stream.equals(ComponentType.ERRORS_STREAM));
            if (!stream.equals(ComponentType.DEFAULT_STREAM)) {
                Label caption = scaled(label(stream, "port-name"));
                caption.setMouseTransparent(true);
                caption.setUserData(port);
                ports.getChildren().add(caption);
            }
        }
        showMarker();
    }

    private Circle addPort(Port which, String style) {
        Point2D at = card.pointOf(which)
                .subtract(card.position().x(), card.position().y());
        Circle port = styled(new Circle(at.getX(), at.getY(), PORT), "port", style);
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
