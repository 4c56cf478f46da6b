package dev.isobar.model.catalog.window;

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

public final class DeduplicateType extends DeclaredType implements StatefulType {
    public static final Property KEY =
            Property.required("key", "Key", Kind.INPUT_FIELDS, "Tuples that are equal in these fields are duplicates.");
    public static final Property MEMORY = Property.required(
                    "remember", "Remember for", Kind.DURATION, "From the arrival of a key's first tuple.")
            .orElse("1h");

    public static final DeduplicateType TYPE = new DeduplicateType();

    private DeduplicateType() {
        super(
                "deduplicate",
                "De-duplicate",
                Role.STEP,
                "fth-copy",
                "Drops repeats of a key",
                "Passes on the first tuple with each key, and drops the others. A tuple is no duplicate if any"
                        + " field of its key is missing, empty or only spaces."
                        + ReplayHelp.COUNTED_ONCE,
                List.of(KEY, MEMORY));
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY)).filter(key -> !key.isEmpty());
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        WindowProperties.checkLength(MEMORY, values.duration(MEMORY).orElseThrow(), fault);
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.keyedBy(input, values.names(KEY));
    }

    @Override
    public Meaning meaning(String stream, InputMeanings inputs, Values values) {
        Meaning input = inputs.merged();
        if (input instanceof Meaning.Results results) {
            return results.alsoKeyedBy(ResultColumn.of(values.names(KEY)));
        }
        // With the total in its key it lets every update pass, and otherwise only the first of each key.
        return input instanceof Meaning.Updates updates && !updates.total().isIn(values.names(KEY))
                ? Meaning.RECORDS
                : input;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "deduplicate.Deduplicate",
                code.names(input.names()),
                code.names(values.names(KEY)),
                code.duration(values.duration(MEMORY).orElseThrow()));
    }

    @Override
    public boolean dropsDuplicates() {
        return true;
    }
}
