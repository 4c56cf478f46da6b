package dev.isobar.model.catalog.shape;

import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldReading;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

public final class ExtractType extends TextStepType {
    public static final Property PATTERN = Property.required(
            "pattern", "Regular expression", Kind.TEXT, "In Java's syntax. It may match anywhere in the text.");
    public static final Property FIELDS =
            Property.required("fields", "Fields", Kind.FIELDS, "One for each group in brackets, in their order.");
    public static final Property NO_MATCH = Property.choice(
            "no-match", "With no match", List.of("reject", "drop"), "A rejected tuple goes to the errors stream.");

    public static final ExtractType TYPE = new ExtractType();

    private ExtractType() {
        super(
                "extract",
                "Extract by pattern",
                "fth-search",
                "Reads fields by a regular expression",
                "Passes on each tuple with typed fields from the groups of the first match. A text on which the expression"
                        + " backtracks without end is rejected. A replayed tuple is matched again.",
                List.of(FIELD, PATTERN, FIELDS, FieldReading.SPELLINGS, NO_MATCH, KEEP));
    }

    @Override
    Schema added(Values values) {
        return values.schema(FIELDS);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        super.check(input, values, fault);
        FieldReading.check(values.schema(FIELDS), values, fault);
        int fields = values.schema(FIELDS).fields().size();
        checkPattern(PATTERN, values, fault).stream()
                .filter(groups -> groups != fields)
                .forEach(groups -> fault.accept(
                        FIELDS,
                        "Each group needs one field. Groups: " + groups + ", fields: " + fields
                                + ". Write (?:...) for brackets that are no group"));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "text.Extract",
                textField(input, values, code),
                regex(PATTERN, values, code),
                FieldSelection.code(new Values(Map.of(FieldSelection.FIELDS, values.get(FIELDS))), code)
                        + FieldReading.spellingCalls(values, code).stream()
                                .map(call -> "\n        ." + call)
                                .collect(Collectors.joining()),
                "/* dropsUnmatched= */ " + values.text(NO_MATCH).equals("drop"));
    }
}
