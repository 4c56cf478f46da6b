package dev.isobar.model.declaration;

import dev.isobar.model.schema.Schema;
import java.util.List;

/**
 * One setting of a component type.
 *
 * @param key its spelling in the topology file
 * @param fallback its value until the user sets one
 * @param choices what a {@link Kind#CHOICE} offers
 */
public record Property(
        String key, String label, String help, Kind kind, boolean required, Value fallback, List<String> choices) {

    /** Decides the editor, the checks and the type of value: {@link Value.Text} unless it says otherwise. */
    public enum Kind {
        INPUT_FILE,
        OUTPUT_FILE,
        /** A Java expression over the input's fields that gives a boolean. */
        CONDITION,
        POSITIVE_NUMBER,
        /** {@code true} or {@code false}. */
        FLAG,
        CHOICE,
        /** The name of one new field. */
        FIELD_NAME,
        /** {@link Value.Names}, picked from the input's fields. */
        INPUT_FIELDS,
        /** {@link Value.Fields}, which can be proposed from the component's input file. */
        FIELDS,
        /** {@link Value.Formulas}. */
        FORMULAS
    }

    public Property {
        choices = List.copyOf(choices);
    }

    public static Property required(String key, String label, Kind kind, String help) {
        return new Property(key, label, help, kind, true, empty(kind), List.of());
    }

    public static Property optional(String key, String label, Kind kind, String help) {
        return new Property(key, label, help, kind, false, empty(kind), List.of());
    }

    /** The first choice is the default. */
    public static Property choice(String key, String label, List<String> choices, String help) {
        return new Property(key, label, help, Kind.CHOICE, true, new Value.Text(choices.get(0)), choices);
    }

    public Property orElse(String text) {
        return new Property(key, label, help, kind, required, new Value.Text(text), choices);
    }

    private static Value empty(Kind kind) {
        return switch (kind) {
            case INPUT_FIELDS -> new Value.Names(List.of());
            case FIELDS -> new Value.Fields(Schema.EMPTY);
            case FORMULAS -> new Value.Formulas(List.of());
            case FLAG -> new Value.Text("false");
            case INPUT_FILE, OUTPUT_FILE, CONDITION, POSITIVE_NUMBER, CHOICE, FIELD_NAME -> new Value.Text("");
        };
    }
}
