package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.net.URL;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Reads a Redis stream. */
public enum RedisStreamType implements RedisConnector {
    TYPE;

    public static final Property STREAM =
            Property.required("stream", "Stream", Kind.TEXT, "Its key. It is made if it is missing.");

    @Override
    public About about() {
        return new About(
                "redis-stream",
                "Redis stream",
                Role.SOURCE,
                "fth-layers",
                "Reads a stream as a consumer group",
                "Emits each entry, in order and from one task, and moves the group on as they are acked."
                        + ReplayHelp.RESUMED
                        + " At a fresh start it goes on from where the group is.");
    }

    @Override
    public List<Property> properties() {
        return Stream.concat(
                        connection().stream(),
                        Stream.of(
                                FieldSelection.GROUP,
                                FieldSelection.START,
                                FieldSelection.FIELDS,
                                FieldSelection.SOURCES))
                .toList();
    }

    @Override
    public Property redisKey() {
        return STREAM;
    }

    @Override
    public Schema output(Schema input, Values values) {
        return values.schema(FieldSelection.FIELDS);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        FieldSelection.check(values, fault);
    }

    @Override
    public boolean hasPositions(Values values) {
        return true;
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("server", values.resolved(URL)).with("stream", values.resolved(STREAM));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return ConnectorCode.create(
                code,
                "redis.RedisStreamSource",
                client(values, code),
                code.text(values, FieldSelection.GROUP),
                FieldSelection.fromBeginning(values),
                FieldSelection.code(values, code));
    }
}
