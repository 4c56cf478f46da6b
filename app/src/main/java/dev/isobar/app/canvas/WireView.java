package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.show;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.Captions;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.diagram.Marker;
import dev.isobar.app.canvas.diagram.Selection;
import dev.isobar.app.canvas.route.WireRoute;
import dev.isobar.app.canvas.route.WireShapes;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import javafx.scene.transform.Scale;

/** One wire: its line, which lies under the cards, and its label, which lies over every line. */
final class WireView {
    private static final double DASH_PERIOD = 18;
    private static final double LINE = 15;
    /** Between the line and the text above or below it. */
    private static final double CLEAR = 6;
    /** From a port to the handle that drags the wire away from it. */
    private static final double HANDLE = 27;

    private final Wire.Id id;
    private final Polyline hitArea = styled(new Polyline(), "reach");
    private final Polyline stroke = styled(new Polyline(), "stroke");
    private final Polyline flow = styled(new Polyline(), "flow", "detail");
    private final Polygon arrow = styled(new Polygon(-15, -5, -6, 0, -15, 5), "arrow", "detail");
    private final Circle tail = styled(new Circle(5), "handle");
    private final Circle head = styled(new Circle(5), "handle");
    private final Group line = styled(new Group(hitArea, stroke, flow, arrow, tail, head), "wire");
    private final MarkerView marker = new MarkerView();
    private final Label grouping = label("", "grouping");
    private final Label count = label("", "count");
    private final Label rate = label("", "rate");
    private final Label queue = label("", "queue");
    private final Label stream = label("", "stream");
    private final Pane label = styled(
            new Pane(stream, grouping, count, rate, queue) {
                @Override
                protected void layoutChildren() {
                    layOutLabel();
                }
            },
            "wire-label");
    private final Scale textScale = new Scale();
    private Detail detail = Detail.FULL;
    private boolean longQueue;
    private WireRoute route = new WireRoute(List.of(), Point2D.ZERO, false);
    private double speed;

    WireView(Wire.Id id, Supplier<String> fieldsCaption) {
        this.id = id;
        line.setUserData(Selection.of(id));
        label.setUserData(Selection.of(id));
        line.setAccessibleText("Wire " + Captions.of(id));
        stream.setText(id.stream().equals(ComponentType.DEFAULT_STREAM) ? "" : id.stream());
        label.setPickOnBounds(false);
        label.setPrefSize(0, 0);
        label.getTransforms().add(textScale);
        state(line, "errors", id.stream().equals(ComponentType.ERRORS_STREAM));
        Stream.of(grouping, line)
                .forEach(part ->
                        explain(part, () -> Captions.of(id) + ", " + grouping.getText() + "\n" + fieldsCaption.get()));
        Stream.of(count, rate).forEach(figure -> explain(figure, () -> Figures.explanation(figure.getText())));
        show(Optional.empty());
    }

    Wire.Id id() {
        return id;
    }

    Node line() {
        return line;
    }

    Node caption() {
        return label;
    }

    void show(DiagramWire wire, WireRoute next) {
        grouping.setText(wire.label());
        marker.show(wire.marker(), label);
        MarkerView.showChange(wire.marker(), line);
        grouping.setGraphic(wire.marker().isPresent() ? marker : null);
        state(line, "fused", wire.fused());
        state(label, "fused", wire.fused());
        state(line, "error", wire.marker().filter(Marker::error).isPresent());
        if (!next.equals(route)) {
            route = next;
            List<Double> coordinates = WireShapes.coordinates(route.points());
            Stream.of(hitArea, stroke, flow).forEach(shape -> shape.getPoints().setAll(coordinates));
            Point2D end = route.points().get(route.points().size() - 1);
            arrow.setLayoutX(end.getX());
            arrow.setLayoutY(end.getY());
            place(tail, route.at(HANDLE));
            place(head, route.at(route.length() - HANDLE));
            label.relocate(route.label().getX(), route.label().getY());
        }
        showLabel();
    }

    void zoomTo(double zoom) {
        double scale = Detail.textScale(zoom);
        if (scale != textScale.getX()) {
            detail = Detail.at(zoom);
            textScale.setX(scale);
            textScale.setY(scale);
            arrow.setScaleX(Math.sqrt(scale));
            arrow.setScaleY(Math.sqrt(scale));
            arrow.setTranslateX(10 - 10 * Math.sqrt(scale));
            showLabel();
            label.requestLayout();
        }
    }

    /** A label that has no room shows only its marker. */
    private void showLabel() {
        boolean inWords = detail.labelsWires() && !route.crowded();
        grouping.setContentDisplay(inWords ? ContentDisplay.LEFT : ContentDisplay.GRAPHIC_ONLY);
        label.setVisible(inWords || grouping.getGraphic() != null);
    }

    /** The label's origin is on the line. It stays within the route's box for it at any scale. */
    private void layOutLabel() {
        double width = WireRoute.LABEL_WIDTH / textScale.getX();
        boolean inWords = grouping.getContentDisplay() == ContentDisplay.LEFT;
        stream.setVisible(inWords && !stream.getText().isEmpty());
        // The default stream has no name to show, which leaves a long grouping a second line.
        double height = Math.min(grouping.prefHeight(width), stream.isVisible() ? LINE + 3 : 2 * LINE + 2);
        double top = inWords ? Math.max(-height - CLEAR, -WireRoute.ABOVE / textScale.getX() - 2) : -height / 2;
        centre(grouping, top, width, height);
        centre(stream, top - LINE, width, LINE);
        count.setVisible(inWords && detail == Detail.FULL && !count.getText().isEmpty());
        rate.setVisible(inWords && !rate.getText().isEmpty());
        queue.setVisible(inWords
                && (detail == Detail.FULL || longQueue)
                && !queue.getText().isEmpty());
        double y = CLEAR;
        for (Label figure : List.of(count, rate, queue)) {
            centre(figure, y, width, LINE);
            y += figure.isVisible() ? LINE : 0;
        }
    }

    private static void centre(Label text, double y, double room, double height) {
        double width = Math.min(room, Math.ceil(text.prefWidth(-1)));
        text.resizeRelocate(-width / 2, y, width, height);
    }

    void show(Optional<Figures.OfWire> figures) {
        count.setText(figures.map(Figures.OfWire::count).orElse(""));
        rate.setText(figures.map(Figures.OfWire::rate).orElse(""));
        Optional<Figures.Queue> waiting = figures.flatMap(Figures.OfWire::queue);
        queue.setText(waiting.map(Figures.Queue::text).orElse(""));
        longQueue = waiting.filter(Figures.Queue::isLong).isPresent();
        state(queue, "long", longQueue);
        double perSecond = figures.map(Figures.OfWire::perSecond).orElse(0.0);
        speed = perSecond > 0 ? 12 + 14 * Math.log10(1 + perSecond) : 0;
        state(line, "flowing", isFlowing());
    }

    void select(boolean selected) {
        state(line, "selected", selected);
        state(label, "selected", selected);
    }

    boolean isFlowing() {
        return speed > 0;
    }

    /** Moves the dots on, faster for a higher rate. */
    void advance(double seconds) {
        flow.setStrokeDashOffset(Math.floorMod(
                        Math.round((flow.getStrokeDashOffset() - speed * seconds) * 100), Math.round(DASH_PERIOD * 100))
                / 100.0);
    }

    private static void place(Circle handle, Point2D at) {
        handle.setCenterX(at.getX());
        handle.setCenterY(at.getY());
    }
}
