package dev.isobar.model.catalog.window;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.meaning.ResultColumn;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

public final class CountType extends DeclaredType implements StatefulType {
    public static final Property KEY = Property.required(
            "key", "Count by", Kind.INPUT_FIELDS, "Tuples that are equal in these fields share a count.");
    public static final Property AS = Property.required(
                    "as", "Count field", Kind.FIELD_NAME, "The name of the field that holds the count.")
            .orElse("count");

    public static final CountType TYPE = new CountType();

    private CountType() {
        super(
                "count",
                "Running count",
                Role.STEP,
                "fth-hash",
                "Counts tuples by key",
                "For each tuple, emits its key and how often that key has been seen, so each result replaces the"
                        + " one before it of that key."
                        + ReplayHelp.COUNTED_ONCE,
                List.of(KEY, AS));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return input.select(values.names(KEY)).with(Field.of(values.text(AS), Type.LONG));
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY)).filter(key -> !key.isEmpty());
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        if (values.names(KEY).contains(values.text(AS))) {
            fault.accept(AS, "The key already has a field named " + values.text(AS) + ". Give the count another name");
        }
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.keyedBy(input, values.names(KEY));
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        return new Meaning.Updates(inputs.card(), ResultColumn.of(values.names(KEY)), ResultColumn.of(values.text(AS)));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return "new %s(%s, %s)"
                .formatted(code.builtIn("count.RunningCount"), code.names(values.names(KEY)), code.text(values, AS));
    }
}
