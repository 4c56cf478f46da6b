package dev.isobar.components.redis;

import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Writes each row under its key, a batch in one script.
 *
 * @param expiryMillis how long a key lasts after its last write; 0 for ever
 */
public record RedisSink(RedisKey key, Form form, long expiryMillis) implements Sink {
    /** What a key holds. */
    public enum Form {
        HASH,
        JSON,
        STREAM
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
        return new ScriptWriter(this, key.server().connect(task.secrets()));
    }
}
