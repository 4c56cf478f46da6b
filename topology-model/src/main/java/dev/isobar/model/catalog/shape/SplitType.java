package dev.isobar.model.catalog.shape;

import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.schema.Field;
import dev.isobar.model.schema.FieldType;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Makes many tuples of one text. */
public enum SplitType implements StatelessStepType {
    TYPE;

    public static final Property INTO = Property.choice(
            "into",
            "Parts are",
            List.of("between-matches", "matches", "json-array"),
            "What lies between the expression's matches; each match, or its first group; or the items of a JSON array.");
    public static final Property PATTERN = Property.required(
                    "pattern", "Regular expression", Kind.TEXT, "Such as , between parts, or #(\\w+) for hashtags.")
            .orElse("\\s+");
    public static final Property AS =
            Property.required("as", "Part field", Kind.FIELD_NAME, "A string.").orElse("part");

    @Override
    public About about() {
        return new About(
                "split",
                "Split",
                Role.STEP,
                "fth-scissors",
                "Makes a tuple of each part of a text",
                "Emits one tuple for each part, with the input's other fields. A text of more than 10,000 parts is rejected."
                        + " A replayed tuple emits all its parts again, and a stateful step knows each of them again.");
    }

    @Override
    public List<Property> properties() {
        return List.of(TextFields.FIELD, INTO, PATTERN, AS, TextFields.KEEP);
    }

    private static Schema part(Values values) {
        return Schema.of(Field.of(values.text(AS), FieldType.STRING));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return TextFields.output(input, values, part(values));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        TextFields.check(input, values, fault);
        TextFields.checkPattern(PATTERN, values, fault);
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        // A part does not identify the text that it came from, so it is not related to that field.
        return inputs.merged()
                .map(column ->
                        column.dropped(inputs.card(), TextFields.droppedFields(inputs.schema(), values, part(values))))
                .dividedBy(ResultColumn.of(values.text(AS)));
    }

    @Override
    public Map<Property, Value> keeping(String field, Values written) {
        return TextFields.keeping(field, written);
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String split = code.builtIn("text.Split");
        String splitter = switch (values.text(INTO)) {
            case "json-array" -> "jsonArray()";
            case "matches" -> "matches(" + TextFields.regex(PATTERN, values, code) + ")";
            default -> "between(" + TextFields.regex(PATTERN, values, code) + ")";
        };
        return CallChain.ofNew(
                        split,
                        TextFields.code(input, values, part(values), code),
                        code.text(values, AS),
                        split + "." + splitter)
                .toString();
    }
}
