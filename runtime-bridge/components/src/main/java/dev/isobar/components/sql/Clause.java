package dev.isobar.components.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A piece of SQL.
 *
 * @param fields for each of its question marks, the index of the row's value that goes there
 */
record Clause(String sql, List<Integer> fields) {
    /** Puts each part in place of the next {@code %s}. A part is a clause, or else SQL with no parameters. */
    static Clause of(String template, Object... parts) {
        List<Integer> fields = new ArrayList<>();
        Object[] texts = new Object[parts.length];
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] instanceof Clause clause) {
                fields.addAll(clause.fields);
                texts[i] = clause.sql;
            } else {
                texts[i] = parts[i];
            }
        }
        return new Clause(template.formatted(texts), fields);
    }

    static Clause join(String separator, List<Clause> clauses) {
        return new Clause(
                clauses.stream().map(Clause::sql).collect(Collectors.joining(separator)),
                clauses.stream().flatMap(clause -> clause.fields.stream()).toList());
    }
}
