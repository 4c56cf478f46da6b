package dev.isobar.model.declaration;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One setting of a component type, or one column of a table of them.
 *
 * @param key its spelling in the topology file
 * @param fallback its value until the user sets one
 * @param choices what a {@link Kind#CHOICE} offers
 * @param columns what each row of a {@link Kind#TABLE} has
 * @param fold the title under which a form folds it away; empty for one that most people need
 * @param revealed for a choice or flag, by its values, the keys of the properties that apply only with such a value
 * @param accepted the kinds of input field that it can name; empty for all
 */
public record Property(
        String key,
        String label,
        String help,
        Kind kind,
        boolean required,
        Value fallback,
        List<String> choices,
        List<Property> columns,
        Map<String, List<String>> revealed,
        String fold,
        Set<Type.Kind> accepted) {

    /** Decides the editor, the checks and the type of value: {@link Value.Text} unless it says otherwise. */
    public enum Kind {
        TEXT,
        /** Text such as a URL, in which a password must be a {@code ${secret:name}}. */
        ADDRESS,
        /** The spelling of an {@link Argument}, in which a password must be a {@code ${secret:name}}. */
        ARGUMENT,
        /** Nothing but a {@code ${secret:name}}. */
        SECRET,
        /** An {@link #ADDRESS}, or else the path of a file that stays on the workers' disk and that others may share. */
        LOCATION,
        INPUT_FILE,
        OUTPUT_FILE,
        /** A Java expression over the input's fields that gives a boolean. */
        CONDITION,
        POSITIVE_NUMBER,
        /** From 0 up. */
        WHOLE_NUMBER,
        /** Such as {@code 500ms}, {@code 10s}, {@code 5m}, {@code 2h} or {@code 1d}. */
        DURATION,
        /** {@code true} or {@code false}. */
        FLAG,
        CHOICE,
        /** The name of one new field. */
        FIELD_NAME,
        /** One of the input's fields. */
        INPUT_FIELD,
        /** One of the input's fields, or a member of one that is a record, such as {@code customer.country}. */
        INPUT_PATH,
        /** {@link Value.Names}, picked from the input's fields. */
        INPUT_FIELDS,
        /** {@link Value.Fields}, which can be proposed from the component's input file. */
        FIELDS,
        /** {@link Value.Formulas}. */
        FORMULAS,
        /** {@link Value.Rows}, each with a value for the property's columns. */
        TABLE
    }

    public Property {
        choices = List.copyOf(choices);
        columns = List.copyOf(columns);
        revealed = Map.copyOf(revealed);
        accepted = Set.copyOf(accepted);
    }

    public static Property required(String key, String label, Kind kind, String help) {
        return new Property(key, label, help, kind, true, empty(kind), List.of(), List.of(), Map.of(), "", Set.of());
    }

    public static Property optional(String key, String label, Kind kind, String help) {
        return new Property(key, label, help, kind, false, empty(kind), List.of(), List.of(), Map.of(), "", Set.of());
    }

    /** The first choice is the default. */
    public static Property choice(String key, String label, List<String> choices, String help) {
        return new Property(
                key,
                label,
                help,
                Kind.CHOICE,
                true,
                new Value.Text(choices.get(0)),
                choices,
                List.of(),
                Map.of(),
                "",
                Set.of());
    }

    public Property orElse(String text) {
        return new Property(
                key, label, help, kind, required, new Value.Text(text), choices, columns, revealed, fold, accepted);
    }

    /** For one that most people leave alone. {@link FoldTitles} has the usual titles. */
    public Property foldedUnder(String title) {
        return new Property(key, label, help, kind, required, fallback, choices, columns, revealed, title, accepted);
    }

    /** For one that names an input field, so that a form offers only those of these kinds. The type's check refuses the others. */
    public Property accepting(Type.Kind... kinds) {
        return new Property(
                key,
                label,
                help,
                kind,
                required,
                fallback,
                choices,
                columns,
                revealed,
                fold,
                Set.copyOf(List.of(kinds)));
    }

    /** For one that needs values with an order. */
    public Property acceptingScalars() {
        return accepting(Stream.of(Type.Scalar.values()).map(Type::kind).toArray(Type.Kind[]::new));
    }

    /** What a form offers for an {@link Kind#INPUT_FIELD} or an {@link Kind#INPUT_PATH}. */
    public List<String> offered(Schema input) {
        return kind == Kind.INPUT_PATH
                ? input.paths()
                : input.fields().stream()
                        .filter(field -> accepted.isEmpty()
                                || accepted.contains(field.type().kind()))
                        .map(Field::name)
                        .toList();
    }

    /** For a table. The value of every column is text. */
    public Property withColumns(Property... newColumns) {
        return new Property(
                key, label, help, kind, required, fallback, choices, List.of(newColumns), revealed, fold, accepted);
    }

    /**
     * Makes these properties apply only while this one has the value, or another value that reveals them too. At other
     * times a form hides them, and checks and code see their defaults.
     */
    public Property revealing(String value, List<Property> properties) {
        Map<String, List<String>> all = new HashMap<>(revealed);
        all.put(value, properties.stream().map(Property::key).toList());
        return new Property(key, label, help, kind, required, fallback, choices, columns, all, fold, accepted);
    }

    /** The values with which this property {@linkplain #revealing reveals} the other. None if it has no say in that. */
    public List<String> valuesRevealing(Property other) {
        return revealed.entrySet().stream()
                .filter(entry -> entry.getValue().contains(other.key))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    private static Value empty(Kind kind) {
        return switch (kind) {
            case INPUT_FIELDS -> new Value.Names(List.of());
            case FIELDS -> new Value.Fields(Schema.EMPTY);
            case FORMULAS -> new Value.Formulas(List.of());
            case TABLE -> new Value.Rows(List.of());
            case FLAG -> new Value.Text("false");
            default -> new Value.Text("");
        };
    }
}
