package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.Advice.Fix;
import dev.isobar.model.declaration.CardFix;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds results that would overwrite one another in a keyed sink.
 *
 * @param missing the columns that tell the results apart, and that the sink's key lacks
 */
record OverwriteCheck(Meaning meaning, List<ResultColumn> missing) {
    /** The key that keeps every result, or each key's latest update. Empty where there is none, or a field of it can be null. */
    static Optional<List<String>> losslessKey(InputMeanings inputs) {
        return inputs.merged().keys().stream()
                .flatMap(key -> ResultColumn.fieldsOf(key).stream())
                .filter(key -> !key.isEmpty()
                        && inputs.schema().select(key).fields().stream().noneMatch(Field::optional))
                .findFirst();
    }

    /** The warnings for a sink whose key is a list of fields. {@code unkeyed} names the fix that removes the key. */
    static List<Advice> adviseOn(
            Property key, String unkeyed, InputMeanings inputs, Values values, Predicate<ResultColumn> isRelevant) {
        if (!values.isSet(key)) {
            return List.of();
        }
        Fix removeKey = new Fix(unkeyed, new CardFix.Unset(key));
        return of(inputs, values.names(key), isRelevant)
                .map(overwrite -> overwrite.advice(key, Value.Names::new, removeKey))
                .distinct()
                .toList();
    }

    /**
     * One check for each upstream step whose results this key would overwrite. Only columns that pass {@code
     * isRelevant} count.
     */
    static Stream<OverwriteCheck> of(InputMeanings inputs, List<String> key, Predicate<ResultColumn> isRelevant) {
        Meaning merged = inputs.merged();
        return (merged.keys().isEmpty() ? inputs.meanings().stream() : Stream.of(merged))
                .flatMap(meaning -> meaning.keys().stream()
                        .map(columns -> new OverwriteCheck(
                                meaning,
                                columns.stream()
                                        .filter(column -> isRelevant.test(column) && !column.followsFrom(key))
                                        .toList()))
                        .min(Comparator.comparingInt(overwrite -> overwrite.missing.size()))
                        .stream())
                .filter(overwrite -> !overwrite.missing.isEmpty());
    }

    /**
     * The warning, with its quick fixes.
     *
     * @param addition gives the value to append to the property, so that the key also has the missing fields
     * @param unkeyed the fix that makes the sink append rows instead
     */
    Advice advice(Property property, Function<List<String>, Value> addition, Fix unkeyed) {
        List<ResultColumn.Loss> losses = ResultColumn.losses(missing);
        List<CardFix> changes = new ArrayList<>();
        losses.forEach(loss -> changes.add(new CardFix.Keep(loss)));
        changes.add(new CardFix.Append(property, addition.apply(fields())));
        String keep = losses.stream()
                .map(loss -> ", and keep " + loss.field() + " in " + loss.card())
                .collect(joining());
        return new Advice(
                property,
                0,
                "The key lacks " + names() + ", so " + consequence()
                        + losses.stream().map(loss -> ". " + loss.sentence()).collect(joining()),
                List.of(new Fix("Add " + names() + " to the key" + keep, changes), unkeyed));
    }

    private List<String> fields() {
        return missing.stream()
                .map(column -> column.field()
                        .or(() -> column.loss().map(ResultColumn.Loss::field))
                        .orElse(column.name()))
                .distinct()
                .toList();
    }

    private String names() {
        return String.join(" and ", fields());
    }

    private String consequence() {
        if (meaning instanceof Meaning.Updates updates) {
            return "the counts of %s that differ only in %s overwrite one another".formatted(updates.step(), names());
        }
        Meaning.Results results = (Meaning.Results) meaning;
        return results.window()
                .filter(window -> missing.stream().allMatch(ResultColumn::isWindow))
                .map(window -> "each %s of %s overwrites the results of the one before, and only the last is kept"
                        .formatted(
                                window.isSession() ? "session" : StateSignature.of(window.length()) + " window",
                                results.step()))
                .orElse("the results of %s that differ only in %s overwrite one another, and only one of them is kept"
                        .formatted(results.step(), names()));
    }
}
