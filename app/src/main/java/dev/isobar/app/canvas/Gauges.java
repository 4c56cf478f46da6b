package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.say;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.route.WireShapes;
import dev.isobar.model.layout.CardSize;
import java.util.List;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Group;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;

/** The body of a live card: count, rate, latency, sparkline and load bar. */
final class Gauges extends VBox {
    private static final double WIDTH = CardSize.WIDTH - 24;
    private static final double SPARK_WIDTH = 46;
    private static final double SPARK_HEIGHT = 16;
    private static final double BUSY = 0.8;
    /** The trouble label lies across the card's lower edge, and plain text must not. */
    private static final double CLEAR_OF_EDGE = 15;

    private final Label count = label("", "count");
    private final Label rate = whole("", "rate");
    private final Label latency = label("", "latency");
    private final Polyline sparkline = styled(new Polyline(), "sparkline");
    private final Rectangle load = styled(new Rectangle(0, 4), "load");
    private final Pane track = styled(new Pane(load), "load-track");
    private final Label trouble = whole("", "trouble");
    private final Label progress = label("", "progress");

    Gauges() {
        getStyleClass().add("gauges");
        Pane chart = new Pane(sparkline);
        sparkline.setManaged(false);
        chart.setMinSize(SPARK_WIDTH, SPARK_HEIGHT);
        chart.setMaxSize(SPARK_WIDTH, SPARK_HEIGHT);
        load.setManaged(false);
        Group belowCard = new Group(column("below-card", trouble, progress));
        progress.setMaxWidth(CardSize.WIDTH);
        belowCard.setManaged(false);
        belowCard.setLayoutY(61);
        getChildren().addAll(count, row("rates", rate, growing(latency), chart), track, belowCard);
        explain(
                track,
                () -> "Load: its busiest executor works %d%% of the time"
                        .formatted(Math.round(load.getWidth() / WIDTH * 100)));
    }

    void show(Figures.OfCard figures) {
        count.setText(figures.count());
        rate.setText(figures.rate());
        latency.setText(figures.latency());
        say(trouble, figures.trouble());
        say(progress, figures.progress());
        progress.setTranslateY(figures.trouble().isEmpty() ? CLEAR_OF_EDGE : 0);
        track.setVisible(figures.load().isPresent());
        load.setWidth(WIDTH * Math.min(1, figures.load().orElse(0)));
        state(load, "busy", figures.load().orElse(0) >= BUSY);
        List<Double> trend = figures.trend();
        double top =
                Math.max(1e-9, trend.stream().mapToDouble(value -> value).max().orElse(0));
        List<Point2D> points = IntStream.range(0, trend.size() < 2 ? 0 : trend.size())
                .mapToObj(
                        i -> new Point2D(SPARK_WIDTH * i / (trend.size() - 1), SPARK_HEIGHT * (1 - trend.get(i) / top)))
                .toList();
        sparkline.getPoints().setAll(WireShapes.coordinates(points));
    }
}
