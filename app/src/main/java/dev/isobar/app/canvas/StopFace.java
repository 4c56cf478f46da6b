package dev.isobar.app.canvas;

import static dev.isobar.app.kit.control.Nodes.explain;
import static dev.isobar.app.kit.control.Nodes.label;
import static dev.isobar.app.kit.control.Nodes.state;

import dev.isobar.app.canvas.diagram.RecordPath;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.javafx.FontIcon;

/** Covers a card's face with what a followed record did there. On a small card the values go first, and then the time. */
final class StopFace extends Region {
    private static final double LINE = 17;
    private static final double SIDE = 9;

    private final Label name;
    private final Label word;
    private final Label time;
    private final Label values;

    StopFace(String card, RecordPath.Stop stop) {
        name = label(card, "card-name");
        word = label(stop.word(), "fate");
        time = label(stop.time(), "took");
        values = label(stop.values(), "values");
        word.setGraphic(new FontIcon(iconOf(stop.fate())));
        getStyleClass().add("record-stop");
        state(this, stop.fate().name().toLowerCase(Locale.ROOT), true);
        getChildren().addAll(name, word, time, values);
        setAccessibleText(card + ": " + stop.word());
        explain(
                this,
                () -> String.join("\n", stop.word(), stop.time(), stop.values()).strip());
    }

    private static String iconOf(RecordPath.Fate fate) {
        return switch (fate) {
            case UNKNOWN -> "fth-help-circle";
            case PASSED -> "fth-arrow-right";
            case KEPT -> "fth-check";
            case DROPPED -> "fth-slash";
            case REJECTED -> "fth-x-octagon";
        };
    }

    @Override
    protected void layoutChildren() {
        double width = getWidth() - 2 * SIDE;
        double top = Math.max(2, Math.min(7, (getHeight() - 3 * LINE) / 2));
        int rows = (int) ((getHeight() - 2 * top) / LINE);
        double timeWidth = Math.ceil(time.prefWidth(-1));
        boolean timeBesideName = name.prefWidth(-1) + timeWidth + 4 <= width;
        boolean timeBelow = !timeBesideName && timeWidth > 0 && rows > 2;
        name.resizeRelocate(SIDE, top, width - (timeBesideName ? timeWidth : 0), LINE);
        word.setVisible(rows > 1);
        word.resizeRelocate(SIDE, top + LINE, width, LINE);
        time.setVisible(timeBesideName || timeBelow);
        time.resizeRelocate(
                timeBesideName ? SIDE + width - timeWidth : SIDE,
                timeBesideName ? top : top + 2 * LINE,
                timeWidth,
                LINE);
        int used = timeBelow ? 3 : 2;
        values.setVisible(rows > used);
        values.resizeRelocate(SIDE, top + used * LINE, width, getHeight() - 2 * top - used * LINE);
    }
}
