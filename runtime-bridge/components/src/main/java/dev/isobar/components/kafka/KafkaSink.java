package dev.isobar.components.kafka;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Writes each row as a message, and returns once all in-sync replicas have them.
 *
 * @param keyField empty for messages with no key
 * @param textField the one field that is the message; empty for all of them as JSON
 */
public record KafkaSink(KafkaTopic topic, String keyField, String textField) implements Sink {
    @Override
    public Optional<List<String>> routingKey() {
        return keyField.isEmpty() ? Optional.empty() : Optional.of(List.of(keyField));
    }

    @Override
    public TransactionalWriter open(Task task) {
        return new TopicWriter(this, task.secrets());
    }

    ProducerRecord<String, String> message(Row row) {
        return new ProducerRecord<>(
                topic.name(),
                keyField.isEmpty() ? null : text(row, keyField),
                textField.isEmpty() ? JsonRows.text(row) : text(row, textField));
    }

    private static @Nullable String text(Row row, String field) {
        return Objects.toString(row.get(field), null);
    }
}
