package dev.isobar.app.operate.machines;

import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;
import static dev.isobar.app.kit.control.Nodes.styled;

import atlantafx.base.theme.Styles;
import dev.isobar.app.operate.monitor.LiveNumbers;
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

    /** Storm's default scheduler can assign more than there is, so {@code free} can be negative. */
    void show(OptionalDouble free, double total, Function<Double, String> words) {
        double left = free.orElse(total);
        whole.setText(title + ": " + words.apply(total));
        value.setText(
                free.isEmpty()
                        ? LiveNumbers.MISSING
                        : words.apply(Math.abs(left)) + (left < 0 ? " overbooked" : " free"));
        bar.setProgress(total > 0 ? Math.min(1, 1 - left / total) : 0);
        state(this, "full", left <= 0);
    }
}
