package dev.isobar.model.catalog.window;

import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.meaning.ResultWindow;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the results of the windowed types mean. */
final class WindowResults {
    private static final String START = WindowProperties.START.name();
    private static final String END = WindowProperties.END.name();

    private WindowResults() {}

    /** For a step that emits one result for each key and window, in fields of its own. */
    static Meaning.Results ofFigures(InputMeanings inputs, Values values) {
        Optional<ResultWindow> window = own(values, ResultColumn.of(START), ResultColumn.of(END));
        return new Meaning.Results(inputs.card(), List.of(key(values, window, List.of())), window);
    }

    /** A unique key: the step's key, its window, and then {@code more}. */
    static List<ResultColumn> key(Values values, Optional<ResultWindow> window, List<ResultColumn> more) {
        return Stream.of(
                        ResultColumn.of(values.names(WindowProperties.KEY)).stream(),
                        window.map(ResultWindow::column).stream(),
                        more.stream())
                .flatMap(columns -> columns)
                .toList();
    }

    /** The windows of the first input that has some. */
    static Optional<ResultWindow> earlier(InputMeanings inputs) {
        return inputs.meanings().stream()
                .flatMap(meaning ->
                        meaning instanceof Meaning.Results results ? results.window().stream() : Stream.empty())
                .findFirst();
    }

    /** The windows of a step that passes on these fields of its input. A bound that is among them stays as it is. */
    static Optional<ResultWindow> ofRows(InputMeanings inputs, List<String> passedOn, Values values) {
        List<String> time = WindowProperties.timeField(values).stream().toList();
        ResultColumn end = passedOn.contains(END) ? ResultColumn.absent(END) : ResultColumn.of(END);
        if (!passedOn.contains(START)) {
            return own(values, ResultColumn.of(START).relatedTo(time), end);
        }
        // The input has a window_start, which hides this step's. Only the event time then identifies the window of a
        // result.
        ResultColumn start = time.isEmpty() ? ResultColumn.absent(START) : ResultColumn.of(time.get(0));
        List<String> kept = Stream.of(START, END).filter(passedOn::contains).toList();
        return own(values, start.relatedTo(kept), end)
                .map(own -> earlier(inputs)
                        .filter(same -> same.bounds().stream().anyMatch(time::contains) && holdsOneAtMost(own, same))
                        .orElse(own));
    }

    private static boolean holdsOneAtMost(ResultWindow own, ResultWindow earlier) {
        return !earlier.isSession()
                && own.zone().equals(earlier.zone())
                && own.length().compareTo(earlier.slide()) <= 0;
    }

    private static Optional<ResultWindow> own(Values values, ResultColumn start, ResultColumn end) {
        return Optional.of(WindowProperties.windowing(values))
                .filter(windowing -> !windowing.fields().isEmpty())
                .map(windowing -> new ResultWindow(
                        start,
                        end,
                        windowing,
                        WindowProperties.timeField(values).isPresent()));
    }
}
