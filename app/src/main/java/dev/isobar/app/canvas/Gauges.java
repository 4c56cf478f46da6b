package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import dev.isobar.app.canvas.diagram.CardHealth;
import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.app.canvas.route.WireShapes;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;

/** The body of a live card: its rate and, as far as they fit, its load bar, count, latency and sparkline. */
final class Gauges extends Region {
    private static final double SPARK_WIDTH = 38;
    private static final double SPARK_HEIGHT = 11;
    private static final double NARROWEST_WITH_SPARKLINE = 110;
    private static final double BAR = 4;
    private static final double GAP = 8;

    private final Label count = label("", "count");
    private final Label rate = label("", "rate");
    private final Label latency = label("", "latency");
    private final Polyline sparkline = styled(new Polyline(), "sparkline");
    private final Rectangle load = styled(new Rectangle(0, BAR), "load");
    private final Pane track = styled(new Pane(load), "load-track");
    private OptionalDouble share = OptionalDouble.empty();

    Gauges() {
        getStyleClass().add("gauges");
        sparkline.setManaged(false);
        load.setManaged(false);
        getChildren().addAll(count, rate, latency, sparkline, track);
        explain(count, () -> Figures.explanation(count.getText()));
        explain(rate, () -> Figures.explanation(rate.getText()));
        explain(
                track,
                () -> "Load: its busiest executor works %d%% of the time".formatted(Math.round(share.orElse(0) * 100)));
    }

    void show(Figures.OfCard figures) {
        count.setText(figures.count());
        rate.setText(figures.rate());
        latency.setText(figures.latency());
        if (!share.equals(figures.load())) {
            share = figures.load();
            state(load, "busy", share.orElse(0) >= CardHealth.HIGH_LOAD);
            requestLayout();
        }
        List<Double> trend = figures.trend();
        double top =
                Math.max(1e-9, trend.stream().mapToDouble(value -> value).max().orElse(0));
        List<Point2D> points = IntStream.range(0, trend.size() < 2 ? 0 : trend.size())
                .mapToObj(
                        i -> new Point2D(SPARK_WIDTH * i / (trend.size() - 1), SPARK_HEIGHT * (1 - trend.get(i) / top)))
                .toList();
        sparkline.getPoints().setAll(WireShapes.coordinates(points));
    }

    double rateWidth() {
        return Math.ceil(rate.prefWidth(-1));
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth();
        double line = rate.prefHeight(-1);
        double countHeight = count.prefHeight(-1);
        count.setVisible(getHeight() >= countHeight + line + BAR && count.prefWidth(-1) <= width);
        boolean hasBar = getHeight() >= line + BAR + 3;
        double spare = getHeight() - line - (hasBar ? BAR : 0) - (count.isVisible() ? countHeight : 0);
        double y = Math.max(0, spare / (count.isVisible() ? 4 : 3));
        count.resizeRelocate(0, y, Math.ceil(count.prefWidth(-1)), countHeight);
        y += count.isVisible() ? countHeight + y : 0;
        rate.resizeRelocate(0, y, rateWidth(), line);
        double latencyWidth = Math.ceil(latency.prefWidth(-1));
        double end = rateWidth() + GAP + latencyWidth;
        latency.setVisible(count.isVisible() && end <= width);
        latency.resizeRelocate(end - latencyWidth, y, latencyWidth, line);
        sparkline.setVisible(hasBar
                && width >= NARROWEST_WITH_SPARKLINE
                && (latency.isVisible() ? end : rateWidth()) + GAP + SPARK_WIDTH + BAR <= width);
        sparkline.setLayoutX(width - SPARK_WIDTH - BAR);
        sparkline.setLayoutY(y + (line - SPARK_HEIGHT) / 2);
        track.setVisible(hasBar && share.isPresent());
        track.resizeRelocate(0, getHeight() - BAR, width, BAR);
        load.setWidth(width * Math.min(1, share.orElse(0)));
    }
}
