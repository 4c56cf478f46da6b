package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class RedisLookupType extends DeclaredType implements RedisConnector, LookupType {
    public static final RedisLookupType TYPE = new RedisLookupType();

    private RedisLookupType() {
        super(
                "redis-lookup",
                "Redis lookup",
                Role.STEP,
                "fth-search",
                "Adds fields from a Redis key",
                "Adds fields from a hash, or from a string that holds a JSON object. Any other string is the value of the first field."
                        + HELP + CACHE_HELP,
                List.of(FieldSelection.FIELDS, FieldSelection.SOURCES, CACHE_TIME, CACHE_SIZE));
    }

    @Override
    public List<String> keyFields(Values values) {
        return RedisConnector.fieldsIn(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        RedisConnector.checkTemplate(input, values, fault);
        FieldSelection.check(values, fault);
    }

    @Override
    public boolean answersCanChange(Values values) {
        return true;
    }

    @Override
    public String directory(Schema input, Values values, Code code) {
        return code.create("redis.RedisDirectory", client(values, code));
    }
}
