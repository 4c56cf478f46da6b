package dev.isobar.components.kafka;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/**
 * Writes each row as a message, and returns once all in-sync replicas have them.
 *
 * @param keyField empty for messages with no key
 * @param textField the one field that is the message; empty for all of them as JSON
 */
public record KafkaSink(KafkaTopic topic, String keyField, String textField) implements Sink {
    @Override
    public Writer open(Task task) throws IOException {
        KafkaProducer<String, String> producer;
        try {
            producer = topic.producer(task.secrets());
        } catch (KafkaException e) {
            throw topic.failure(e);
        }
        return new Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) throws IOException {
                try {
                    return send(producer, rows);
                } catch (KafkaException e) {
                    throw topic.failure(e);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException();
                }
            }

            @Override
            public void close() {
                producer.close(Duration.ZERO);
            }
        };
    }

    private List<Refusal> send(KafkaProducer<String, String> producer, List<Row> rows)
            throws IOException, InterruptedException {
        List<Future<?>> sent = new ArrayList<>();
        for (Row row : rows) {
            Future<?> answer = producer.send(new ProducerRecord<>(
                    topic.name(),
                    keyField.isEmpty() ? null : text(row, keyField),
                    textField.isEmpty() ? JsonRows.text(row) : text(row, textField)));
            // With the cluster away, every send would wait out its own time-out.
            if (answer.isDone()) {
                refusalIn(answer);
            }
            sent.add(answer);
        }
        producer.flush();
        List<Refusal> refusals = new ArrayList<>();
        for (int i = 0; i < sent.size(); i++) {
            Optional<String> reason = refusalIn(sent.get(i));
            if (reason.isPresent()) {
                refusals.add(new Refusal(i, reason.get()));
            }
        }
        return refusals;
    }

    private static @Nullable String text(Row row, String field) {
        return Objects.toString(row.get(field), null);
    }

    private Optional<String> refusalIn(Future<?> answer) throws IOException, InterruptedException {
        try {
            answer.get();
            return Optional.empty();
        } catch (ExecutionException e) {
            Throwable cause = requireNonNull(e.getCause());
            if (cause instanceof RecordTooLargeException || cause instanceof InvalidRecordException) {
                return Optional.of("Kafka refuses it: " + cause.getMessage());
            }
            throw topic.failure(cause);
        }
    }
}
