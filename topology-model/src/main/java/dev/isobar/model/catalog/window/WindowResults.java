package dev.isobar.model.catalog.window;

import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.Column;
import dev.isobar.model.meaning.Inputs;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.Window;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the results of the windowed types mean. */
final class WindowResults {
    private static final String START = WindowSettings.START.name();
    private static final String END = WindowSettings.END.name();

    private WindowResults() {}

    /** For a step that emits one result for each key and window, in fields of its own. */
    static Meaning.Results ofFigures(Inputs inputs, Values values, Optional<Duration> slide) {
        Optional<Window> window = WindowSettings.length(values)
                .map(length -> new Window(
                        Column.of(START),
                        Column.of(END),
                        length,
                        slide.orElse(length),
                        WindowSettings.timeField(values).isPresent()));
        return new Meaning.Results(inputs.card(), List.of(key(values, window, List.of())), window);
    }

    /** The step's key, its window, and then these. */
    static List<Column> key(Values values, Optional<Window> window, List<Column> more) {
        return Stream.of(
                        Column.of(values.names(WindowSettings.KEY)).stream(),
                        window.map(Window::column).stream(),
                        more.stream())
                .flatMap(columns -> columns)
                .toList();
    }

    /** The windows of the first input that has some. */
    static Optional<Window> earlier(Inputs inputs) {
        return inputs.meanings().stream()
                .flatMap(meaning ->
                        meaning instanceof Meaning.Results results ? results.window().stream() : Stream.empty())
                .findFirst();
    }

    /** The windows of a step that passes on these fields of its input. A bound that is among them stays as it is. */
    static Optional<Window> ofRows(Inputs inputs, List<String> passedOn, Values values) {
        List<String> time = WindowSettings.timeField(values).stream().toList();
        return WindowSettings.length(values).map(length -> {
            Column end = passedOn.contains(END) ? Column.absent(END) : Column.of(END);
            if (!passedOn.contains(START)) {
                return new Window(Column.of(START).relatedTo(time), end, length, length, !time.isEmpty());
            }
            // With no start of its own in the results, only the time that it goes by says which window one is of.
            Column start = time.isEmpty() ? Column.absent(START) : Column.of(time.get(0));
            List<String> kept = Stream.of(START, END).filter(passedOn::contains).toList();
            return earlier(inputs)
                    .filter(same ->
                            same.bounds().stream().anyMatch(time::contains) && length.compareTo(same.slide()) <= 0)
                    .orElse(new Window(start.relatedTo(kept), end, length, length, !time.isEmpty()));
        });
    }
}
