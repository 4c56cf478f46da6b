package dev.isobar.model.catalog.shape;

import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.FieldType;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** What the steps that take a text apart have in common. */
public final class TextFields {
    public static final Property FIELD =
            Property.required("field", "Text field", Kind.INPUT_FIELD, "It must be a string.");
    public static final Property KEEP = Property.optional(
            "keep-text", "Keep the text", Kind.FLAG, "Passes the text field on too. The other fields always are.");

    private TextFields() {}

    /** The input's fields that no new one replaces, then the new ones. */
    static Schema output(Schema input, Values values, Schema added) {
        return new Schema(
                Stream.concat(input.select(kept(input, values, added)).fields().stream(), added.fields().stream())
                        .toList());
    }

    /** For a step that makes one tuple of each, with fields that it reads from the text. */
    static Meaning meaning(InputMeanings inputs, Values values, Schema added) {
        List<String> dropped = droppedFields(inputs.schema(), values, added).stream()
                .filter(name -> added.field(name).isEmpty())
                .toList();
        return inputs.merged()
                .map(column -> column.computed(inputs.card(), added.names(), List.of(values.text(FIELD)))
                        .dropped(inputs.card(), dropped));
    }

    /** The input's fields whose values are not passed on. */
    static List<String> droppedFields(Schema input, Values values, Schema added) {
        Set<String> kept = Set.copyOf(kept(input, values, added));
        return input.names().stream().filter(name -> !kept.contains(name)).toList();
    }

    static Map<Property, Value> keeping(String field, Values written) {
        return field.equals(written.text(FIELD)) ? Map.of(KEEP, new Value.Text("true")) : Map.of();
    }

    static void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        input.field(values.text(FIELD))
                .filter(field -> field.type() != FieldType.STRING)
                .ifPresent(field -> fault.accept(
                        FIELD,
                        "It needs a string, and " + field.name() + " is a "
                                + field.type().word()));
    }

    /** The number of the expression's groups, unless it has a fault. */
    static OptionalInt checkPattern(Property pattern, Values values, BiConsumer<Property, String> fault) {
        try {
            return OptionalInt.of(
                    Pattern.compile(values.text(pattern)).matcher("").groupCount());
        } catch (PatternSyntaxException e) {
            fault.accept(
                    pattern, e.getDescription() + (e.getIndex() < 0 ? "" : ", at character " + (e.getIndex() + 1)));
            return OptionalInt.empty();
        }
    }

    static String regex(Property pattern, Values values, Code code) {
        return code.builtIn("text.Regex") + ".of(" + code.text(values, pattern) + ")";
    }

    static String code(Schema input, Values values, Schema added, Code code) {
        return CallChain.ofNew(
                        code.builtIn("text.TextField"),
                        code.text(values, FIELD),
                        code.names(kept(input, values, added)))
                .toString();
    }

    private static List<String> kept(Schema input, Values values, Schema added) {
        return input.names().stream()
                .filter(name -> added.field(name).isEmpty() && (values.flag(KEEP) || !name.equals(values.text(FIELD))))
                .toList();
    }
}
