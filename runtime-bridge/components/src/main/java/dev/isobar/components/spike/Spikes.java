package dev.isobar.components.spike;

import dev.isobar.api.Row;
import dev.isobar.api.window.Pane;
import dev.isobar.api.window.Summary;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Emits a key whose count in a window is far above its mean count in the windows before. The first window of a run is left
 * out of the mean, because it may be partial.
 */
public record Spikes(List<String> input, int history, double factor, long least) implements Summary {
    private static final List<?> COUNT = List.of();

    @Override
    public List<String> fields(List<String> key, List<String> bounds) {
        return Stream.of(key, bounds, List.of("count", "usual"))
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void add(Row row, Pane pane, long slices, long order) {
        long before = count(pane);
        pane.put(COUNT, List.of(before + 1));
    }

    private static long count(Pane pane) {
        List<?> cell = pane.get(COUNT);
        return cell == null ? 0 : (Long) cell.get(0);
    }

    @Override
    public Stream<List<@Nullable Object>> results(Window window) {
        Pane last = window.panes().get(window.panes().size() - 1);
        if (last.end() != window.end() || window.history() == 0 || count(last) < least) {
            return Stream.empty();
        }
        long earlier = window.panes().stream()
                .filter(pane -> pane.end() < window.end())
                .mapToLong(Spikes::count)
                .sum();
        // In decimals, since with doubles 11 would fall short of 1.1 times 10.
        BigDecimal threshold = BigDecimal.valueOf(factor).multiply(BigDecimal.valueOf(earlier));
        if (BigDecimal.valueOf(count(last) * window.history()).compareTo(threshold) < 0) {
            return Stream.empty();
        }
        List<@Nullable Object> values = window.heading();
        values.add(count(last));
        values.add((double) earlier / window.history());
        return Stream.of(values);
    }

    @Override
    public Stream<Held> held(Window window, List<String> fields) {
        return Stream.of(new Held(
                "count so far",
                new Row(List.of("count"), List.of(count(window.panes().get(0))))));
    }
}
