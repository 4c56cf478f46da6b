package dev.isobar.engine.own;

import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Checks the user's sink against the drawing. Each call of {@link #open} constructs a new instance. */
public final class OwnSink implements Sink {
    private static final long serialVersionUID = 1;

    private final OwnClass<Sink> type;
    private final List<String> upsertKey;
    private final boolean transactional;
    private final int maxBatch;

    public OwnSink(OwnClass<Sink> type, List<String> upsertKey, boolean transactional) {
        this.type = type;
        this.upsertKey = upsertKey;
        this.transactional = transactional;
        Sink sample = type.sample();
        type.expect("key", "the upsert key", sample.upsertKey().orElse(List.of()), upsertKey);
        this.maxBatch = sample.maxBatch();
    }

    @Override
    public int maxBatch() {
        return maxBatch;
    }

    @Override
    public Optional<List<String>> upsertKey() {
        return Optional.of(upsertKey).filter(key -> !key.isEmpty());
    }

    @Override
    public Writer open(Task task) throws IOException {
        Writer writer = type.make(task.secrets()).open(task);
        if (transactional && !(writer instanceof TransactionalWriter)) {
            writer.close();
            throw new IOException("The card is drawn as transactional, and its class opens no TransactionalWriter."
                    + " Return one from open(), or untick Transactional");
        }
        return writer;
    }
}
