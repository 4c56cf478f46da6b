package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.ResumableSourceType;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.MavenArtifact;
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

public final class RedisStreamType extends ResumableSourceType implements RedisConnector {
    public static final Property STREAM =
            Property.required("stream", "Stream", Kind.TEXT, "Its key. It is made if it is missing.");

    public static final Property ENTRY_FIELD = Property.required(
                    "entry-field", "Entry's field", Kind.TEXT, "The one that holds the message.")
            .orElse("message");
    private static final SourceFormats FORMATS = SourceFormats.besideFields(
            format -> true, "Reads the entry's own fields, or a message in one of them.", ENTRY_FIELD);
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
                FORMATS.after(FieldSelection.GROUP, FieldSelection.START));
    }

    @Override
    public Property redisKey() {
        return STREAM;
    }

    @Override
    public Schema output(Schema input, Values values) {
        return FORMATS.output(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        FORMATS.check(values, fault);
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("server", values.resolved(URL)).with("stream", values.resolved(STREAM));
    }

    @Override
    public String client(Values values, Code code) {
        String stream = RedisConnector.super.client(values, code);
        return FORMATS.isDefault(values)
                ? stream
                : code.create("redis.StreamMessages", stream, code.text(values, ENTRY_FIELD));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String layout = code.builtIn("redis.EntryLayout");
        return code.create(
                "redis.RedisStreamSource",
                RedisConnector.super.client(values, code),
                code.text(values, FieldSelection.GROUP),
                FieldSelection.fromBeginning(values),
                (FORMATS.isDefault(values)
                                ? CallChain.ofNew(layout + ".Flat", FieldSelection.code(values, code))
                                : CallChain.ofNew(
                                        layout + ".Wrapped",
                                        code.text(values, ENTRY_FIELD),
                                        FORMATS.code(values, code)))
                        .toString());
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return Stream.concat(RedisConnector.super.libraries(values).stream(), FORMATS.libraries(values).stream())
                .toList();
    }
}
