package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the places where one component uses a field of its input. */
public record FieldUses(String oldName, String newName) {
    /** Literals and comments are matched whole so that they are passed over. A field is a name with no dot before it and no call after it. */
    private static final Pattern TOKEN = Pattern.compile(
            "(?s)\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\.)*+'|//[^\\n]*|/\\*.*?\\*/|\\$\\{[^}]*}"
                    + "|(?:\\.|::)\\s*\\p{javaJavaIdentifierPart}++|(?<name>\\p{javaJavaIdentifierPart}++)(?<call>\\s*\\()?");

    /** The names in an expression that could be fields. */
    public static Set<String> variablesIn(String java) {
        Set<String> names = new LinkedHashSet<>();
        for (Matcher token = TOKEN.matcher(java); token.find(); ) {
            if (token.group("name") != null && token.group("call") == null && Field.isName(token.group("name"))) {
                names.add(token.group("name"));
            }
        }
        return names;
    }

    public Component in(Component component) {
        Component changed = component;
        for (Property property : component.type().properties()) {
            changed = changed.with(property, in(property, component.value(property)));
        }
        return changed;
    }

    public Grouping in(Grouping grouping) {
        return new Grouping(
                grouping.kind(), grouping.fields().stream().map(this::name).toList(), grouping.className());
    }

    private Value in(Property property, Value value) {
        if (value instanceof Value.Text text) {
            return new Value.Text(in(property, text.text()));
        }
        if (value instanceof Value.Names names) {
            return new Value.Names(names.names().stream().map(this::name).toList());
        }
        if (value instanceof Value.Rows table) {
            return new Value.Rows(
                    table.rows().stream().map(row -> inRow(property, row)).toList());
        }
        return value instanceof Value.Formulas list ? new Value.Formulas(inFormulas(list.formulas(), 0)) : value;
    }

    private Map<String, String> inRow(Property table, Map<String, String> row) {
        Map<String, String> changed = new HashMap<>(row);
        table.columns().forEach(column -> changed.computeIfPresent(column.key(), (key, text) -> in(column, text)));
        return changed;
    }

    /** From row {@code first} down to the formula that defines the old name anew. */
    List<Value.Formula> inFormulas(List<Value.Formula> formulas, int first) {
        List<Value.Formula> changed = new ArrayList<>(formulas);
        for (int row = first; row < formulas.size(); row++) {
            Value.Formula formula = formulas.get(row);
            changed.set(row, new Value.Formula(formula.field(), inJava(formula.expression())));
            if (formula.field().name().equals(oldName)) {
                break;
            }
        }
        return changed;
    }

    private String in(Property property, String text) {
        return switch (property.kind()) {
            case CONDITION -> inJava(text);
            case INPUT_FIELD -> name(text);
            default -> text;
        };
    }

    private String inJava(String java) {
        Matcher token = TOKEN.matcher(java);
        return token.replaceAll(found -> Matcher.quoteReplacement(
                oldName.equals(token.group("name")) && token.group("call") == null ? newName : found.group()));
    }

    private String name(String name) {
        return name.equals(oldName) ? newName : name;
    }
}
