package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** What the lookups have in common. */
interface LookupType extends ComponentType {
    String HELP =
            " A tuple for which nothing is found is rejected, unless every added field is optional: then they are null.";
    String CACHE_HELP =
            " While the service is away, tuples wait. Before a stateful step, a replayed tuple gets its first answer, even if the service has changed.";

    Property KEY_FIELD = Property.required("field", "Field", Kind.INPUT_FIELD, "One of the input's fields.");
    Property KEY_COLUMN = Property.optional(
            "column", "Column", Kind.TEXT, "The column that must equal it. Empty for the one of its name.");
    Property KEY =
            Property.required("key", "Key", Kind.TABLE, "What picks the row.").withColumns(KEY_FIELD, KEY_COLUMN);
    Property CACHE_TIME = Property.required(
                    "cache-time",
                    "Cache for",
                    Kind.DURATION,
                    "How long an answer is used again, \"not found\" included. 0s asks every time.")
            .orElse("1m")
            .foldedUnder(FoldTitles.CACHE);
    Property CACHE_SIZE = Property.required(
                    "cache-size", "Cache size", Kind.WHOLE_NUMBER, "The most keys that each task remembers.")
            .orElse("10000")
            .foldedUnder(FoldTitles.CACHE);

    /** The input's fields that make the key. */
    default List<String> keyFields(Values values) {
        return values.rows(KEY).stream().map(row -> row.text(KEY_FIELD)).toList();
    }

    static ResolvedText keyColumn(Values row) {
        return row.resolved(row.get(KEY_COLUMN).isEmpty() ? KEY_FIELD : KEY_COLUMN);
    }

    /** A Java expression that makes its {@code Directory}. */
    String directory(Schema input, Values values, Code code);

    @Override
    default EngineHost host() {
        return EngineHost.LOOKUP;
    }

    @Override
    default Schema output(Schema input, Values values) {
        Schema output = input;
        for (Field field : values.schema(FieldSelection.FIELDS).fields()) {
            output = output.with(field);
        }
        return output;
    }

    @Override
    default Scaling scaling() {
        return Scaling.STATELESS;
    }

    @Override
    default void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        FieldSelection.check(values, fault);
    }

    @Override
    default Meaning meaning(String stream, InputMeanings inputs, Values values) {
        List<String> added = values.schema(FieldSelection.FIELDS).names();
        return inputs.merged().map(column -> column.computed(inputs.card(), added, keyFields(values)));
    }

    @Override
    default String code(Schema input, Values values, Code code) {
        String lookup = code.create(
                "lookup.CachedLookup",
                code.names(input.names()),
                code.names(keyFields(values)),
                directory(input, values, code),
                FieldSelection.code(values, code));
        if (!properties().contains(CACHE_TIME)) {
            return lookup;
        }
        long millis = values.duration(CACHE_TIME).orElseThrow().toMillis();
        String caching =
                "caching(/* keys= */ %s, /* millis= */ %sL)".formatted(code.longValue(values, CACHE_SIZE), millis);
        return ConnectorCode.chain(lookup, List.of(caching));
    }

    @Override
    default Map<Property, Value> afterInputRename(FieldRename rename, Values written) {
        return Map.of(KEY, rename.keepingTitle(written.get(KEY), KEY_FIELD, KEY_COLUMN, row -> true));
    }
}
