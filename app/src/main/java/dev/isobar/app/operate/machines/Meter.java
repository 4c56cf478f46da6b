package dev.isobar.app.operate.machines;

import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import java.util.OptionalDouble;
import java.util.function.Function;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;

/** How much of a resource is free, above a bar of how much is taken. */
final class Meter extends VBox {
    private final Label value = label("", "name");
    private final Label whole = label("", "help");
    private final ProgressBar bar = styled(new ProgressBar(0), Styles.SMALL);
    private final String title;

    Meter(String title) {
        this.title = title;
        getStyleClass().add("meter");
        bar.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(whole, value, bar);
    }

    /** {@code free} is absent where the scheduler books none of the resource. */
    void show(OptionalDouble free, double total, Function<Double, String> words) {
        double left = free.orElse(total);
        whole.setText(title + ": " + words.apply(total));
        value.setText(free.isEmpty() ? "not booked" : words.apply(left) + " free");
        bar.setProgress(total > 0 ? Math.min(1, 1 - left / total) : 0);
        state(this, "full", left <= 0);
    }
}
