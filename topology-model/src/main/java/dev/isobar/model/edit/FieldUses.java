package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Variables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rewrites the places where one component uses a field of its input, or a member such as {@code customer.country}. */
public record FieldUses(String oldName, String newName) {
    public Component in(Component component) {
        Component changed = component;
        for (Property property : component.type().properties()) {
            Value value = in(property, component.value(property));
            // A property that is unset stays so, since its value may be inferred.
            changed = value.equals(component.value(property)) ? changed : changed.with(property, value);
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

    /** Rewrites from row {@code first} up to and including the formula that redefines the old name. */
    List<Value.Formula> inFormulas(List<Value.Formula> formulas, int first) {
        List<Value.Formula> changed = new ArrayList<>(formulas);
        for (int row = first; row < formulas.size(); row++) {
            Value.Formula formula = formulas.get(row);
            changed.set(row, new Value.Formula(formula.field(), inJava(formula.expression())));
            if ((oldName + ".").startsWith(formula.field().name() + ".")) {
                break;
            }
        }
        return changed;
    }

    private String in(Property property, String text) {
        return switch (property.kind()) {
            case CONDITION -> inJava(text);
            case INPUT_FIELD -> name(text);
            case INPUT_PATH -> text.startsWith(oldName + ".") ? newName + text.substring(oldName.length()) : name(text);
            default -> text;
        };
    }

    private String inJava(String java) {
        return Variables.rename(java, oldName, newName);
    }

    private String name(String name) {
        return name.equals(oldName) ? newName : name;
    }
}
