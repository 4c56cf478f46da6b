package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Adds fields from Redis. */
public enum RedisLookupType implements RedisConnector, LookupType {
    TYPE;

    @Override
    public About about() {
        return new About(
                "redis-lookup",
                "Redis lookup",
                Role.STEP,
                "fth-search",
                "Adds fields from a Redis key",
                "Adds fields from a hash, or from a string that holds a JSON object. Any other string is the value of the first field."
                        + HELP + CACHE_HELP);
    }

    @Override
    public List<Property> properties() {
        return Stream.concat(
                        connection().stream(),
                        Stream.of(FieldSelection.FIELDS, FieldSelection.SOURCES, CACHE_TIME, CACHE_SIZE))
                .toList();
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
        return ConnectorCode.create(code, "redis.RedisDirectory", client(values, code));
    }
}
