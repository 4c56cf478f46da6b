package dev.isobar.app.shell.settings;

import dev.isobar.app.kit.theme.Appearance;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.geometry.Rectangle2D;
import javafx.geometry.Side;

/**
 * How the user left the window.
 *
 * @param recent topology files, the latest first
 * @param frame where the window was when it was last not maximized
 * @param panes by the edge that each is on
 */
public record WindowSettings(
        List<Path> recent,
        Appearance.Choice theme,
        Optional<Rectangle2D> frame,
        boolean maximized,
        Map<Side, Pane> panes) {
    static final WindowSettings NOTHING = of(new Properties());
    private static final int MOST_RECENT = 8;

    public record Pane(int size, boolean shown) {}

    WindowSettings opened(Path file) {
        return withRecent(Stream.concat(Stream.of(file), recent.stream())
                .distinct()
                .limit(MOST_RECENT)
                .toList());
    }

    WindowSettings withRecent(List<Path> files) {
        return new WindowSettings(files, theme, frame, maximized, panes);
    }

    public WindowSettings withTheme(Appearance.Choice choice) {
        return new WindowSettings(recent, choice, frame, maximized, panes);
    }

    /** With no frame, the window is maximized and the earlier frame is kept. */
    public WindowSettings withLayout(Optional<Rectangle2D> newFrame, Map<Side, Pane> newPanes) {
        return new WindowSettings(recent, theme, newFrame.or(() -> frame), newFrame.isEmpty(), newPanes);
    }

    /** A value that makes no sense counts as absent. */
    static WindowSettings of(Properties values) {
        Map<Side, Pane> panes = new HashMap<>();
        for (Side side : Side.values()) {
            numbers(values, key(side), 1)
                    .ifPresent(size -> panes.put(
                            side, new Pane(size[0], !"false".equals(values.getProperty(key(side) + ".shown")))));
        }
        return new WindowSettings(
                IntStream.range(0, MOST_RECENT)
                        .mapToObj(n -> values.getProperty("recent." + n))
                        .filter(Objects::nonNull)
                        .map(Path::of)
                        .toList(),
                Stream.of(Appearance.Choice.values())
                        .filter(choice -> choice.name().equals(values.getProperty("theme")))
                        .findFirst()
                        .orElse(Appearance.Choice.SYSTEM),
                numbers(values, "frame", 4)
                        .filter(box -> box[2] > 0 && box[3] > 0)
                        .map(box -> new Rectangle2D(box[0], box[1], box[2], box[3])),
                Boolean.parseBoolean(values.getProperty("maximized")),
                panes);
    }

    Properties toProperties() {
        Properties values = new Properties();
        IntStream.range(0, recent.size())
                .forEach(n -> values.setProperty("recent." + n, recent.get(n).toString()));
        values.setProperty("theme", theme.name());
        frame.map(box -> String.format(
                        Locale.ROOT,
                        "%.0f %.0f %.0f %.0f",
                        box.getMinX(),
                        box.getMinY(),
                        box.getWidth(),
                        box.getHeight()))
                .ifPresent(text -> values.setProperty("frame", text));
        values.setProperty("maximized", String.valueOf(maximized));
        panes.forEach((side, pane) -> {
            values.setProperty(key(side), String.valueOf(pane.size()));
            values.setProperty(key(side) + ".shown", String.valueOf(pane.shown()));
        });
        return values;
    }

    private static String key(Side side) {
        return "pane." + side.name().toLowerCase(Locale.ROOT);
    }

    private static Optional<int[]> numbers(Properties values, String key, int count) {
        return Optional.ofNullable(values.getProperty(key))
                .filter(text -> text.matches("-?\\d{1,6}( -?\\d{1,6}){" + (count - 1) + "}"))
                .map(text -> Stream.of(text.split(" ", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray());
    }
}
