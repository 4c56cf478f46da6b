package dev.isobar.model.meaning;

import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A column of a step's results, such as a field of its key, tracked through the steps downstream.
 *
 * @param name the field in which that step emitted it
 * @param isWindow whether it identifies the window of a result
 * @param fields the fields that now hold it unchanged
 * @param related fields derived from it. They may identify a result just as well, so the checks accept them
 * @param isConstant whether all tuples have the same value, as after the filter {@code rank == 1}
 * @param loss where the last field that held it was dropped or replaced
 */
public record ResultColumn(
        String name,
        boolean isWindow,
        List<String> fields,
        Set<String> related,
        boolean isConstant,
        Optional<Loss> loss) {

    /** The card that does not pass a field on, and that field's name in its input. */
    public record Loss(String card, String field) {
        public String sentence() {
            return card + " does not pass on " + field;
        }
    }

    public ResultColumn {
        fields = List.copyOf(fields);
        related = Set.copyOf(related);
    }

    public static ResultColumn of(String field) {
        return new ResultColumn(field, false, List.of(field), Set.of(), false, Optional.empty());
    }

    public static List<ResultColumn> of(List<String> fields) {
        return fields.stream().map(ResultColumn::of).toList();
    }

    /** A value that no field holds. */
    public static ResultColumn absent(String name) {
        return new ResultColumn(name, false, List.of(), Set.of(), false, Optional.empty());
    }

    /** The field for each of these columns, if all have one. */
    public static Optional<List<String>> fieldsOf(List<ResultColumn> columns) {
        return columns.stream().allMatch(column -> column.field().isPresent())
                ? Optional.of(columns.stream()
                        .flatMap(column -> column.field().stream())
                        .distinct()
                        .toList())
                : Optional.empty();
    }

    /** For the columns that no field holds any more, where they were dropped. */
    public static List<Loss> losses(List<ResultColumn> columns) {
        return columns.stream()
                .filter(column -> column.field().isEmpty())
                .flatMap(column -> column.loss.stream())
                .distinct()
                .toList();
    }

    /** A field that holds the column, or else a field of the same name that was computed from it. */
    public Optional<String> field() {
        return fields.stream().findFirst().or(() -> Optional.of(name).filter(related::contains));
    }

    /** Whether one of these fields holds it, or is related to it. */
    public boolean isIn(Collection<String> names) {
        return !Collections.disjoint(fields, names) || !Collections.disjoint(related, names);
    }

    /** Whether these fields determine the column, as far as the checks can tell. */
    public boolean followsFrom(Collection<String> names) {
        return isConstant || isIn(names);
    }

    public ResultColumn relatedTo(Collection<String> more) {
        Set<String> all = new HashSet<>(related);
        all.addAll(more);
        return new ResultColumn(name, isWindow, fields, all, isConstant, loss);
    }

    /** After a step that lets each of these fields have only one value. */
    public ResultColumn constantIn(Collection<String> names) {
        return new ResultColumn(
                name, isWindow, fields, related, isConstant || !Collections.disjoint(fields, names), loss);
    }

    /** After a card that emits only the keys of {@code sources}, each with the value of the field that it maps to. */
    public ResultColumn selected(String card, Map<String, String> sources) {
        return movedBy(
                card,
                fields.stream().flatMap(field -> copiesOf(field, sources)).toList(),
                related.stream().flatMap(field -> copiesOf(field, sources)).toList());
    }

    private static Stream<String> copiesOf(String field, Map<String, String> sources) {
        return sources.entrySet().stream()
                .filter(source -> source.getValue().equals(field))
                .map(Map.Entry::getKey);
    }

    /** After a card that gives the fields {@code targets} values that it works out from the fields {@code used}. */
    public ResultColumn computed(String card, Collection<String> targets, Collection<String> used) {
        ResultColumn rest = dropped(card, targets);
        return isIn(used) ? rest.relatedTo(targets) : rest;
    }

    /** After a card that gives the field {@code target} the value of the field {@code source}. */
    public ResultColumn copied(String card, String target, String source) {
        if (!fields.contains(source)) {
            return computed(card, List.of(target), List.of(source));
        }
        return movedBy(
                card,
                Stream.concat(fields.stream(), Stream.of(target)).distinct().toList(),
                related);
    }

    public ResultColumn dropped(String card, Collection<String> names) {
        return movedBy(
                card,
                fields.stream().filter(field -> !names.contains(field)).toList(),
                related.stream().filter(field -> !names.contains(field)).toList());
    }

    private ResultColumn movedBy(String card, List<String> newFields, Collection<String> newRelated) {
        Optional<Loss> lost =
                newFields.isEmpty() && !fields.isEmpty() ? Optional.of(new Loss(card, fields.get(0))) : loss;
        return new ResultColumn(name, isWindow, newFields, Set.copyOf(newRelated), isConstant, lost);
    }

    /** The column where two streams meet. It is no longer constant, since each stream may have had another value. */
    ResultColumn merged(ResultColumn other) {
        return new ResultColumn(
                        name,
                        isWindow,
                        fields.stream().filter(other.fields::contains).toList(),
                        related,
                        false,
                        loss.or(other::loss))
                .relatedTo(other.related)
                .relatedTo(fields.equals(other.fields) ? List.of() : fields)
                .relatedTo(fields.equals(other.fields) ? List.of() : other.fields);
    }
}
