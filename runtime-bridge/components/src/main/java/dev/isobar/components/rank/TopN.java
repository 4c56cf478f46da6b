package dev.isobar.components.rank;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.ValueOrder;
import dev.isobar.engine.window.Pane;
import dev.isobar.engine.window.RowBounds;
import dev.isobar.engine.window.Summary;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the best rows of each key, and emits them with their rank. Ties go by the rows' other values, so the order of
 * arrival does not matter.
 *
 * @param onePer fields in which ranked rows must differ: of those that are equal there, only the best is ranked
 */
public record TopN(List<String> input, String by, boolean lowestFirst, int count, List<String> onePer, String rankField)
        implements Summary {

    @Override
    public List<String> fields(List<String> key, List<String> bounds) {
        List<String> fields = new RowBounds(input).fields(bounds);
        fields.add(rankField);
        return fields;
    }

    @Override
    public boolean keepsRows() {
        return true;
    }

    /** A pane's cells are numbered from 0, in no order of merit. */
    @Override
    public void add(Row row, Pane pane, long slices) throws BadValueException {
        if (row.get(by) == null) {
            return;
        }
        List<?> values = State.select(row, input);
        Comparator<List<?>> order = bestFirst();
        List<?> rivalCell = null;
        List<?> rival = values;
        boolean namesake = false;
        for (List<?> cell : pane.names()) {
            List<?> held = requireNonNull(pane.get(cell));
            namesake = isNamesake(held, values);
            if (namesake || order.compare(held, rival) > 0) {
                rivalCell = cell;
                rival = held;
            }
            if (namesake) {
                break;
            }
        }
        if (!namesake && pane.names().size() < count) {
            pane.requireRoom();
            pane.put(List.of((long) pane.names().size()), values);
        } else if (rivalCell != null && order.compare(values, rival) < 0) {
            pane.put(rivalCell, values);
        }
    }

    private boolean isNamesake(List<?> a, List<?> b) {
        return !onePer.isEmpty()
                && onePer.stream().map(input::indexOf).allMatch(at -> Objects.equals(a.get(at), b.get(at)));
    }

    private Comparator<List<?>> bestFirst() {
        int at = input.indexOf(by);
        Comparator<List<?>> lowest = (a, b) -> ValueOrder.compare(a.get(at), b.get(at));
        return (lowestFirst ? lowest : lowest.reversed()).thenComparing(ValueOrder::compare);
    }

    @Override
    public Stream<List<@Nullable Object>> results(Window window) {
        List<List<?>> best = window.panes().get(0).values().sorted(bestFirst()).toList();
        return IntStream.range(0, best.size()).mapToObj(i -> {
            List<@Nullable Object> values = new RowBounds(input).values(best.get(i), window);
            values.add(i + 1L);
            return values;
        });
    }
}
