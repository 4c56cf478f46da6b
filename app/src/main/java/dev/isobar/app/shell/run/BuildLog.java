package dev.isobar.app.shell.run;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the latest Run did, step by step. */
public final class BuildLog {
    private final ObjectProperty<List<Line>> lines = new SimpleObjectProperty<>(List.of());
    private long began;

    enum Kind {
        STEP,
        SUCCESS,
        CAUTION,
        FAILURE
    }

    /** {@code at} counts from the press of Run. */
    record Line(Duration at, Kind kind, String text) {}

    ObservableValue<List<Line>> lines() {
        return lines;
    }

    void begin() {
        began = System.nanoTime();
        lines.set(List.of());
    }

    void step(String text) {
        add(Kind.STEP, text);
    }

    void end(boolean succeeded, String text) {
        add(succeeded ? Kind.SUCCESS : Kind.FAILURE, text);
    }

    void add(Kind kind, String text) {
        if (lines.get().stream().noneMatch(line -> line.text().equals(text))) {
            Line added = new Line(Duration.ofNanos(System.nanoTime() - began), kind, text);
            lines.set(Stream.concat(lines.get().stream(), Stream.of(added)).toList());
        }
    }
}
