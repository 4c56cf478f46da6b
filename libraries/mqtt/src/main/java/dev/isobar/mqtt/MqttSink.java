package dev.isobar.mqtt;

import dev.isobar.api.Configuration;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.io.InterruptedIOException;

/** Publishes each row at QoS 1. */
public final class MqttSink implements Sink {
    private static final long serialVersionUID = 1;

    private final Configuration card;

    public MqttSink(Configuration card) {
        this.card = card;
    }

    /** A batch that fails is published again whole, so this bounds the repeats. */
    @Override
    public int maxBatch() {
        return 1_000;
    }

    @Override
    public Writer open(Task task) throws IOException {
        try {
            return new MqttWriter(card, task.secrets());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }
}
