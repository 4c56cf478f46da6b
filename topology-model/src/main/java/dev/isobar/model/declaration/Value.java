package dev.isobar.model.declaration;

import dev.isobar.api.Field;
import dev.isobar.model.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a property is set to. */
public sealed interface Value {
    boolean isEmpty();

    /** Numbers and flags are text too, so that any of them can be a {@code ${parameter}}. */
    record Text(String text) implements Value {
        @Override
        public boolean isEmpty() {
            return text.isBlank();
        }
    }

    record Names(List<String> names) implements Value {
        public Names {
            names = List.copyOf(names);
        }

        @Override
        public boolean isEmpty() {
            return names.isEmpty();
        }
    }

    record Fields(Schema schema) implements Value {
        @Override
        public boolean isEmpty() {
            return schema.fields().isEmpty();
        }
    }

    record Formulas(List<Formula> formulas) implements Value {
        public Formulas {
            formulas = List.copyOf(formulas);
        }

        @Override
        public boolean isEmpty() {
            return formulas.isEmpty();
        }
    }

    /** Each row has the text of the columns that are set, by their keys. */
    record Rows(List<Map<String, String>> rows) implements Value {
        public Rows {
            rows = rows.stream().<Map<String, String>>map(Map::copyOf).toList();
        }

        /** With a change made to a copy of each row. */
        public Rows changing(Consumer<Map<String, String>> change) {
            List<Map<String, String>> copies =
                    rows.stream().<Map<String, String>>map(HashMap::new).toList();
            copies.forEach(change);
            return new Rows(copies);
        }

        @Override
        public boolean isEmpty() {
            return rows.isEmpty();
        }
    }

    /** A field and the Java expression that gives its value. */
    record Formula(Field field, String expression) {}
}
