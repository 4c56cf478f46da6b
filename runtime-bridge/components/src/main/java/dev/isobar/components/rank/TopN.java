package dev.isobar.components.rank;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.window.Pane;
import dev.isobar.api.window.RowBounds;
import dev.isobar.api.window.Summary;
import dev.isobar.api.window.ValueOrder;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the best rows of each key, and emits them with their rank. Ties are broken by the rows' other values, so the order
 * of arrival does not matter.
 *
 * @param onePer among rows that are equal in these fields, only the best is ranked
 * @param latestPer the key of an input of updates. Among rows that are equal in these fields, only the latest counts
 */
public record TopN(
        List<String> input,
        String by,
        boolean lowestFirst,
        int count,
        List<String> onePer,
        String rankField,
        List<String> latestPer)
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

    /** A pane's cells are numbered from 0, and are not sorted by rank. */
    @Override
    public void add(Row row, Pane pane, long slices, long order) throws BadValueException {
        if (!latestPer.isEmpty()) {
            keepLatest(row, pane, order);
        } else if (row.get(by) != null) {
            keepIfAmongTheBest(row, pane);
        }
    }

    /** A key's next update may rank lower than its last, so every key keeps a cell. The cell's last value is the update's order. */
    private void keepLatest(Row row, Pane pane, long order) throws BadValueException {
        List<?> cell = row.selectKey(latestPer);
        List<?> held = pane.get(cell);
        if (held == null || (Long) held.get(input.size()) <= order) {
            List<@Nullable Object> values = row.selectPlain(input);
            values.add(order);
            pane.put(cell, values);
        }
    }

    private void keepIfAmongTheBest(Row row, Pane pane) throws BadValueException {
        List<?> values = row.selectPlain(input);
        Comparator<List<?>> order = bestFirst();
        List<?> cellToReplace = null;
        List<?> toReplace = values;
        boolean sameGroup = false;
        for (List<?> cell : pane.names()) {
            List<?> held = requireNonNull(pane.get(cell));
            sameGroup = isSameGroup(held, values);
            if (sameGroup || order.compare(held, toReplace) > 0) {
                cellToReplace = cell;
                toReplace = held;
            }
            if (sameGroup) {
                break;
            }
        }
        if (!sameGroup && pane.names().size() < count) {
            pane.put(List.of((long) pane.names().size()), values);
        } else if (cellToReplace != null && order.compare(values, toReplace) < 0) {
            pane.put(cellToReplace, values);
        }
    }

    private boolean isSameGroup(List<?> a, List<?> b) {
        return !onePer.isEmpty()
                && onePer.stream().map(input::indexOf).allMatch(at -> ValueOrder.compare(a.get(at), b.get(at)) == 0);
    }

    private Comparator<List<?>> bestFirst() {
        int at = input.indexOf(by);
        Comparator<List<?>> lowest = (a, b) -> ValueOrder.compare(a.get(at), b.get(at));
        return (lowestFirst ? lowest : lowest.reversed()).thenComparing(ValueOrder::compareWithScale);
    }

    @Override
    public Stream<List<@Nullable Object>> results(Window window) {
        Set<List<?>> ranked = new HashSet<>();
        List<List<?>> best = window.panes()
                .get(0)
                .values()
                .<List<?>>map(cell -> cell.subList(0, input.size()))
                .filter(values -> values.get(input.indexOf(by)) != null)
                .sorted(bestFirst())
                .filter(values -> onePer.isEmpty() || ranked.add(Row.asKey(new Row(input, values).select(onePer))))
                .limit(count)
                .toList();
        return IntStream.range(0, best.size()).mapToObj(i -> {
            List<@Nullable Object> values = new RowBounds(input).values(best.get(i), window);
            values.add(i + 1L);
            return values;
        });
    }
}
