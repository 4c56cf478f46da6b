package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.row;
import static dev.isobar.app.kit.control.Nodes.styled;
import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.reading.Rates;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;

/** One of a component's measures over time, from 0 up. The line has a gap where it was not known, and between records and bundles. */
final class Chart extends VBox {
    private static final double HEADROOM = 1.15;

    private final Function<Rates, OptionalDouble> measure;
    private final Label title = label("", "caption");
    private final Label reading = whole("", "help");
    private final Path line = styled(new Path(), "line");
    private final Pane plot = styled(new Pane(line), "plot");
    private Function<Rates, String> words = value -> "";
    private List<LiveComponent.Sample> samples = List.of();
    private double pointer = -1;

    Chart(Function<Rates, OptionalDouble> measure) {
        this.measure = measure;
        getStyleClass().add("trend");
        line.setManaged(false);
        getChildren().addAll(row("head", growing(title), reading), plot);
        plot.layoutBoundsProperty().subscribe(this::draw);
        plot.setOnMouseMoved(event -> point(event.getX()));
        plot.setOnMouseExited(event -> point(-1));
    }

    void show(String name, List<LiveComponent.Sample> recent, Function<Rates, String> wording) {
        title.setText(name);
        samples = recent;
        words = wording;
        draw();
    }

    private void draw() {
        double top = Math.max(
                Double.MIN_NORMAL,
                peak().map(rates -> measure.apply(rates).orElse(0)).orElse(0.0) * HEADROOM);
        line.getElements().clear();
        boolean joined = false;
        boolean bundled = false;
        for (LiveComponent.Sample sample : samples) {
            OptionalDouble value = measure.apply(sample.rates());
            if (value.isPresent()) {
                double y = (plot.getHeight() - 2) * (1 - value.getAsDouble() / top);
                if (!joined || sample.rates().bundled() != bundled) {
                    line.getElements().add(new MoveTo(x(sample) - 1, y));
                }
                line.getElements().add(new LineTo(x(sample), y));
            }
            joined = value.isPresent();
            bundled = sample.rates().bundled();
        }
        point(pointer);
    }

    private void point(double at) {
        pointer = at;
        reading.setText(samples.stream()
                .filter(sample -> at >= 0)
                .min(Comparator.comparingDouble(sample -> Math.abs(x(sample) - at)))
                .map(sample -> words.apply(sample.rates()) + " at " + LiveNumbers.clock(sample.at()))
                .orElseGet(() -> peak().isEmpty()
                        ? "no data yet"
                        : "last " + LiveNumbers.span(length()) + ", peak " + words.apply(peak().get())));
    }

    private Optional<Rates> peak() {
        return samples.stream()
                .map(LiveComponent.Sample::rates)
                .filter(rates -> measure.apply(rates).isPresent())
                .max(Comparator.comparingDouble(rates -> measure.apply(rates).orElseThrow()));
    }

    private Duration length() {
        return Duration.between(
                samples.get(0).at(), samples.get(samples.size() - 1).at());
    }

    private double x(LiveComponent.Sample sample) {
        double share =
                (double) Duration.between(samples.get(0).at(), sample.at()).toMillis()
                        / (double) Math.max(1, length().toMillis());
        return 3 + share * (plot.getWidth() - 6);
    }
}
