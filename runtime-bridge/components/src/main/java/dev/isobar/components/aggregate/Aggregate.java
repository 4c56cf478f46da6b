package dev.isobar.components.aggregate;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.ValueText;
import dev.isobar.api.window.MergingSummary;
import dev.isobar.api.window.Pane;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Computes one result for each key and window. A pane has one cell of partial aggregates, and one cell for each distinct value. */
public final class Aggregate implements MergingSummary {
    private static final long serialVersionUID = 1;
    private static final List<?> FIGURES = List.of();

    /** With an empty field, it counts rows. */
    private record Column(String name, Statistic statistic, String field) implements Serializable {}

    private final List<String> input;
    private final List<Column> columns = new ArrayList<>();

    public Aggregate(List<String> input) {
        this.input = List.copyOf(input);
    }

    public Aggregate count(String name) {
        return figure(name, Statistic.COUNT, "");
    }

    public Aggregate figure(String name, Statistic statistic, String field) {
        columns.add(new Column(name, statistic, field));
        return this;
    }

    @Override
    public List<String> fields(List<String> key, List<String> bounds) {
        return Stream.of(key, bounds, columns.stream().map(Column::name).toList())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public List<String> input() {
        return input;
    }

    @Override
    public void add(Row row, Pane pane, long slices, long order) throws BadValueException {
        List<?> before = pane.get(FIGURES);
        List<@Nullable Object> figures = new ArrayList<>(columns.size());
        List<List<?>> newValues = new ArrayList<>(0);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Object value = column.field().isEmpty()
                    ? (Object) true
                    : row.selectPlain(List.of(column.field())).get(0);
            Object figure = before == null ? null : before.get(i);
            if (value != null && column.statistic() == Statistic.DISTINCT) {
                List<?> cell = Row.asKey(List.of((long) i, value));
                if (pane.get(cell) == null) {
                    newValues.add(cell);
                }
            } else if (value != null) {
                figure = updated(column, figure, value, slices);
            }
            figures.add(figure);
        }
        pane.put(FIGURES, figures);
        newValues.forEach(cell -> pane.put(cell, List.of()));
    }

    private static @Nullable Object updated(Column column, @Nullable Object figure, Object value, long slices)
            throws BadValueException {
        try {
            Object updated = column.statistic().merge(figure, column.statistic().of(value));
            column.statistic().checkOverflow(requireNonNull(updated), slices);
            return updated;
        } catch (ArithmeticException e) {
            throw new BadValueException(
                    column.name() + ": adding " + ValueText.of(value) + " would make the sum too large");
        } catch (BadValueException e) {
            throw new BadValueException(column.name() + ": " + e.getMessage());
        }
    }

    @Override
    public void merge(Pane into, List<Pane> others) throws BadValueException {
        List<Pane> all = Stream.concat(Stream.of(into), others.stream()).toList();
        List<@Nullable Object> figures = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            try {
                Object figure = merged(i, all);
                if (figure != null) {
                    column.statistic().checkOverflow(figure, 1);
                }
                figures.add(figure);
            } catch (ArithmeticException e) {
                throw new BadValueException(column.name() + ": merging two sessions would make the sum too large");
            }
        }
        into.put(FIGURES, figures);
        others.stream()
                .flatMap(pane -> pane.names().stream())
                .filter(cell -> into.get(cell) == null)
                .forEach(cell -> into.put(cell, List.of()));
    }

    @Override
    public Stream<List<@Nullable Object>> results(Window window) {
        List<@Nullable Object> values = window.heading();
        for (int i = 0; i < columns.size(); i++) {
            values.add(figure(i, window.panes()));
        }
        return Stream.of(values);
    }

    private @Nullable Object figure(int column, List<Pane> panes) {
        Statistic statistic = columns.get(column).statistic();
        if (statistic == Statistic.DISTINCT) {
            return panes.stream()
                    .flatMap(pane -> pane.names().stream())
                    .filter(cell -> !cell.isEmpty() && cell.get(0).equals((long) column))
                    .distinct()
                    .count();
        }
        return statistic.finish(merged(column, panes));
    }

    private @Nullable Object merged(int column, List<Pane> panes) {
        Statistic statistic = columns.get(column).statistic();
        Object figure = null;
        for (Pane pane : panes) {
            figure = statistic.merge(figure, requireNonNull(pane.get(FIGURES)).get(column));
        }
        return figure;
    }
}
