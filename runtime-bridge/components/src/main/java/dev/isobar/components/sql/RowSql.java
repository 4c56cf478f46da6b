package dev.isobar.components.sql;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The SQL that writes one row of a table, and the clauses from which a dialect makes its upsert.
 *
 * @param columns the column of each of the row's values
 * @param key the indexes of the values by which a row replaces another
 */
record RowSql(SqlDialect dialect, OpenTable table, List<SqlColumn> columns, List<Integer> key) {
    Clause insert() {
        return Clause.of("INSERT INTO %s %s", table.quotedName(), columnsAndValues());
    }

    Clause update() {
        return Clause.of("UPDATE %s SET %s WHERE %s", table.quotedName(), assignments(), match());
    }

    Clause find() {
        return Clause.of("SELECT 1 FROM %s WHERE %s", table.quotedName(), match());
    }

    /** The standard MERGE. {@code target} is the table with any hints, and {@code source} any table of one row. */
    Clause merge(String target, String source) {
        return Clause.of(
                "MERGE INTO %s USING %s ON %s WHEN MATCHED THEN UPDATE SET %s WHEN NOT MATCHED THEN INSERT %s",
                target, source, match(), assignments(), columnsAndValues());
    }

    /** The upsert of PostgreSQL and SQLite. */
    Clause insertOnConflict() {
        String keys = key.stream().map(this::quoted).collect(Collectors.joining(", "));
        return Clause.of(
                "%s ON CONFLICT (%s) DO UPDATE SET %s", insert(), keys, assignments(column -> "excluded." + column));
    }

    /** Sets each column that an upsert changes to an expression of its quoted name. */
    String assignments(UnaryOperator<String> value) {
        return updated().stream()
                .map(field -> quoted(field) + " = " + value.apply(quoted(field)))
                .collect(Collectors.joining(", "));
    }

    /**
     * Whether an INSERT that turns into an UPDATE at a conflict on these columns is the upsert that is wanted. Such a
     * statement fails if it leaves a required column out, and uses up a serial number, even when it only updates.
     */
    boolean canUpsertOn(List<String> unique) {
        return Set.copyOf(unique)
                        .equals(key.stream()
                                .map(field -> columns.get(field).name())
                                .collect(Collectors.toSet()))
                && table.columns().stream().allMatch(column -> column.nullable() || columns.contains(column));
    }

    private Clause columnsAndValues() {
        List<Integer> all = IntStream.range(0, columns.size()).boxed().toList();
        String names = all.stream().map(this::quoted).collect(Collectors.joining(", "));
        return new Clause(
                "(%s) VALUES (%s)".formatted(names, String.join(", ", Collections.nCopies(all.size(), "?"))), all);
    }

    private Clause assignments() {
        return new Clause(assignments(column -> "?"), updated());
    }

    /** SQL wants at least one column to set. */
    private List<Integer> updated() {
        List<Integer> others = IntStream.range(0, columns.size())
                .filter(field -> !key.contains(field))
                .boxed()
                .toList();
        return others.isEmpty() ? key : others;
    }

    /** The first comparison can use an index. The second keeps a collation from taking another key for this one. */
    private Clause match() {
        List<Clause> conditions = new ArrayList<>();
        for (int field : key) {
            conditions.add(new Clause(quoted(field) + " = ?", List.of(field)));
            if (columns.get(field).type() instanceof ColumnType.Text text) {
                dialect.sameText(text.padded() ? "RTRIM(" + quoted(field) + ")" : quoted(field))
                        .ifPresent(same -> conditions.add(new Clause(same, List.of(field))));
            }
        }
        return Clause.join(" AND ", conditions);
    }

    private String quoted(int field) {
        return dialect.quoted(columns.get(field).name());
    }
}
