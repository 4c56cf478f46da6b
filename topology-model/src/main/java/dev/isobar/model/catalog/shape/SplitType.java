package dev.isobar.model.catalog.shape;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class SplitType extends TextStepType {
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

    public static final SplitType TYPE = new SplitType();

    private SplitType() {
        super(
                "split",
                "Split",
                "fth-scissors",
                "Makes a tuple of each part of a text",
                "Emits one tuple for each part, with the input's other fields. A text of more than 10,000 parts is rejected."
                        + " A replayed tuple emits all its parts again, and a stateful step knows each of them again.",
                List.of(FIELD, INTO, PATTERN, AS, KEEP));
    }

    @Override
    Schema added(Values values) {
        return Schema.of(Field.of(values.text(AS), Type.STRING));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        super.check(input, values, fault);
        checkPattern(PATTERN, values, fault);
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        // A part does not identify the text that it came from, so it is not related to that field.
        return inputs.merged()
                .map(column -> column.dropped(inputs.card(), droppedFields(inputs.schema(), values)))
                .dividedBy(ResultColumn.of(values.text(AS)));
    }

    @Override
    public String code(Schema input, Values values, Code code) {

        String splitter = switch (values.text(INTO)) {
            case "json-array" -> "jsonArray()";
            case "matches" -> "matches(" + regex(PATTERN, values, code) + ")";
            default -> "between(" + regex(PATTERN, values, code) + ")";
        };
        return code.create(
                "text.Split",
                textField(input, values, code),
                code.text(values, AS),
                code.builtIn("text.Split") + "." + splitter);
    }
}
