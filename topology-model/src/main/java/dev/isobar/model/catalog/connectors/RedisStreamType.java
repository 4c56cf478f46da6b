package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.ResumableSourceType;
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

public final class RedisStreamType extends ResumableSourceType implements RedisConnector {
    public static final Property STREAM =
            Property.required("stream", "Stream", Kind.TEXT, "Its key. It is made if it is missing.");

    public static final RedisStreamType TYPE = new RedisStreamType();

    private RedisStreamType() {
        super(
                "redis-stream",
                "Redis stream",
                "fth-layers",
                "Reads a stream as a consumer group",
                "Emits each entry, in order and from one task, and moves the group on as they are acked."
                        + ReplayHelp.RESUMED
                        + " At a fresh start it goes on from where the group is.",
                List.of(FieldSelection.GROUP, FieldSelection.START, FieldSelection.FIELDS, FieldSelection.SOURCES));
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
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("server", values.resolved(URL)).with("stream", values.resolved(STREAM));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "redis.RedisStreamSource",
                client(values, code),
                code.text(values, FieldSelection.GROUP),
                FieldSelection.fromBeginning(values),
                FieldSelection.code(values, code));
    }
}
