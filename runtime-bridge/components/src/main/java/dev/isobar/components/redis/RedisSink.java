package dev.isobar.components.redis;

import dev.isobar.api.Format;
import dev.isobar.api.Task;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Writes each row under its key, a batch in one script.
 *
 * @param expiryMillis how long a key lasts after its last write; 0 for ever
 * @param format that of a string, or of the one field of a stream's entry. With none, each value is a field of its own
 */
public record RedisSink(
        RedisKey key,
        Form form,
        long expiryMillis,
        @Nullable Format format) implements ReadableSink {
    /** The field of a stream's entry that holds a message. */
    static final String MESSAGE_FIELD = "message";

    /** What a key holds. */
    public enum Form {
        HASH,
        STRING,
        STREAM
    }

    public RedisSink {
        if (form == (format == null ? Form.STRING : Form.HASH)) {
            throw new IllegalArgumentException("A string needs a format, and a hash has none");
        }
    }

    public RedisSink(RedisKey key, Form form, long expiryMillis) {
        this(key, form, expiryMillis, null);
    }

    @Override
    public Optional<List<String>> upsertKey() {
        return form == Form.STREAM ? Optional.empty() : Optional.of(key.fields());
    }

    @Override
    public Optional<List<String>> routingKey() {
        return key.fields().isEmpty() ? upsertKey() : Optional.of(key.fields());
    }

    @Override
    public TransactionalWriter open(Task task) throws IOException {
        Format.Encoder encoder = format == null ? null : format.encoder(task.secrets());
        return new ScriptWriter(this, encoder, key.server().connect(task.secrets()));
    }

    @Override
    public WrittenRows read(Request request) throws IOException {
        return KeyReader.read(this, request);
    }
}
