package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class RedisLookupType extends DeclaredType implements RedisConnector, LookupType {
    private static final SourceFormats FORMATS = SourceFormats.besideFields(
            format -> format.readingProperties().contains(FieldSelection.FIELDS),
            "How a string is written. With fields, it is a JSON object or else the value of the first field.");
    public static final RedisLookupType TYPE = new RedisLookupType();

    private RedisLookupType() {
        super(
                "redis-lookup",
                "Redis lookup",
                Role.STEP,
                "fth-search",
                "Adds fields from a Redis key",
                "Adds fields from a hash, or from a string." + HELP + CACHE_HELP,
                Stream.concat(FORMATS.properties().stream(), Stream.of(CACHE_TIME, CACHE_SIZE))
                        .toList());
    }

    @Override
    public List<String> keyFields(Values values) {
        return RedisConnector.fieldsIn(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        RedisConnector.checkTemplate(input, values, fault);
        FORMATS.check(values, fault);
    }

    @Override
    public boolean answersCanChange(Values values) {
        return true;
    }

    @Override
    public String directory(Schema input, Values values, Code code) {
        return FORMATS.isDefault(values)
                ? code.create("redis.RedisDirectory", client(values, code))
                : code.create("redis.RedisDirectory", client(values, code), FORMATS.code(values, code));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return Stream.concat(RedisConnector.super.libraries(values).stream(), FORMATS.libraries(values).stream())
                .toList();
    }

    @Override
    public Map<Property, Value> afterInputRename(FieldRename rename, Values written) {
        return RedisConnector.followInTemplate(rename, written);
    }
}
