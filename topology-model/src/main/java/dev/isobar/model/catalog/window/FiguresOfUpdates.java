package dev.isobar.model.catalog.window;

import static dev.isobar.model.catalog.window.AggregateType.FIGURES;
import static dev.isobar.model.catalog.window.AggregateType.FUNCTION;
import static dev.isobar.model.catalog.window.AggregateType.NAME;
import static dev.isobar.model.catalog.window.AggregateType.OF;

import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Advice.Fix;
import dev.isobar.model.declaration.CardFix;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Warns about figures that would count or add up every update of a running total, as if each were a separate result.
 */
record FiguresOfUpdates(Meaning.Updates updates, Values values, int row) {
    static List<Advice> advice(InputMeanings inputs, Values values) {
        return inputs.meanings().stream()
                .flatMap(meaning -> meaning instanceof Meaning.Updates updates ? Stream.of(updates) : Stream.empty())
                // With the total in the key, each group has one update of a key at most.
                .filter(updates -> !updates.total().isIn(values.names(WindowProperties.KEY)))
                .flatMap(updates -> IntStream.range(0, values.rows(FIGURES).size())
                        .mapToObj(row -> new FiguresOfUpdates(updates, values, row)))
                .flatMap(figure -> figure.advice().stream())
                .distinct()
                .toList();
    }

    private Optional<Advice> advice() {
        Values figure = values.rows(FIGURES).get(row);
        String function = figure.text(FUNCTION);
        boolean ofTotal = updates.total().isIn(List.of(figure.text(OF)));
        Optional<String> result = Optional.ofNullable(
                switch (function) {
                    case "count" -> "counts those updates, not the keys";
                    case "sum" -> ofTotal ? "adds up all those updates: a count of 3 gives 1 + 2 + 3" : null;
                    case "mean" -> ofTotal ? "is the mean of all those updates: a count of 3 gives 2" : null;
                    default -> null;
                });
        return result.map(wrong -> new Advice(
                FIGURES,
                row,
                "%s emits a key's count again each time it grows, so %s %s"
                        .formatted(updates.step(), figure.text(NAME), wrong),
                fixes(function.equals("count"))));
    }

    private List<Fix> fixes(boolean counts) {
        List<ResultColumn> ungrouped = updates.key().stream()
                .filter(column -> !column.followsFrom(values.names(WindowProperties.KEY)))
                .toList();
        List<Fix> fixes = new ArrayList<>();
        ResultColumn.fieldsOf(ungrouped)
                .filter(fields -> counts && fields.size() == 1)
                .map(fields -> fields.get(0))
                .ifPresent(key -> fixes.add(new Fix("Count the distinct values of " + key, take("distinct", key))));
        fixes.add(new Fix(
                "Count the tuples that reach " + updates.step(),
                take("count", ""),
                new CardFix.Bypass(updates.step())));
        // Where each group has one key, the highest count is the latest.
        updates.total()
                .field()
                .ifPresent(total -> fixes.add(
                        ungrouped.isEmpty() && !counts ? 0 : fixes.size(),
                        new Fix("Take the max of " + total, take("max", total))));
        return fixes;
    }

    private CardFix take(String function, String of) {
        return new CardFix.AssignCells(FIGURES, row, Map.of(FUNCTION, function, OF, of));
    }
}
