package dev.isobar.components.kafka;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Task;
import dev.isobar.api.ValueText;
import dev.isobar.components.schema.ExactValues;
import dev.isobar.components.service.KeyText;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Writes each row as a message, and returns once all in-sync replicas have them. */
public final class KafkaSink implements ReadableSink {
    private static final long serialVersionUID = 1;

    private record HeaderField(String name, String field) implements Serializable {}

    private final KafkaTopic topic;
    private final Format format;
    private final List<HeaderField> headers = new ArrayList<>();
    private @Nullable String keyField;
    private @Nullable String timestampField;
    private @Nullable String partitionField;

    public KafkaSink(KafkaTopic topic, Format format) {
        this.topic = topic;
        this.format = format;
    }

    /** The key is the field's bytes, or else its text. */
    public KafkaSink key(String field) {
        keyField = field;
        return this;
    }

    /** Written as a key is. A row with no value gets no such header. */
    public KafkaSink header(String name, String field) {
        headers.add(new HeaderField(name, field));
        return this;
    }

    /** A row with no value gets the time of sending. */
    public KafkaSink timestamp(String field) {
        timestampField = field;
        return this;
    }

    /** For a row with no value, Kafka chooses. */
    public KafkaSink partition(String field) {
        partitionField = field;
        return this;
    }

    @Override
    public Optional<List<String>> routingKey() {
        return Optional.ofNullable(keyField).map(List::of);
    }

    @Override
    public TransactionalWriter open(Task task) throws IOException {
        return new TopicWriter(this, format.encoder(task.secrets()), task.secrets());
    }

    @Override
    public WrittenRows read(Request request) throws IOException {
        return LastMessages.read(topic, format, request);
    }

    KafkaTopic topic() {
        return topic;
    }

    ProducerRecord<byte[], byte[]> message(Row row, Format.Encoder encoder) throws BadValueException, IOException {
        List<Header> written = new ArrayList<>();
        for (HeaderField header : headers) {
            Object value = row.get(header.field());
            if (value != null) {
                written.add(new RecordHeader(header.name(), bytes(header.field(), value)));
            }
        }
        return new ProducerRecord<>(
                topic.name(), partitionOf(row), millisOf(row), keyOf(row), encoder.encode(row), written);
    }

    private byte @Nullable [] keyOf(Row row) throws BadValueException {
        Object key = keyField == null ? null : row.get(keyField);
        return key == null ? null : bytes(requireNonNull(keyField), key instanceof Bytes ? key : KeyText.of(key));
    }

    private static byte[] bytes(String field, Object value) throws BadValueException {
        try {
            return value instanceof Bytes bytes ? bytes.toArray() : ExactValues.utf8(ValueText.of(value));
        } catch (BadValueException e) {
            throw new BadValueException(field + ": " + e.getMessage());
        }
    }

    private @Nullable Long millisOf(Row row) throws BadValueException {
        Instant time = timestampField == null ? null : row.get(timestampField, Instant.class);
        if (time != null && (time.isBefore(Instant.EPOCH) || time.isAfter(Instant.ofEpochMilli(Long.MAX_VALUE)))) {
            throw new BadValueException(
                    timestampField + ": " + time + " cannot be a timestamp of Kafka's, which start in 1970");
        }
        return time == null ? null : time.toEpochMilli();
    }

    private @Nullable Integer partitionOf(Row row) throws BadValueException {
        Long partition = partitionField == null ? null : row.get(partitionField, Long.class);
        if (partition != null && (partition < 0 || partition > Integer.MAX_VALUE)) {
            throw new BadValueException(noPartition(partition));
        }
        return partition == null ? null : partition.intValue();
    }

    String noPartition(long partition) {
        return partitionField + ": the topic has no partition " + partition;
    }
}
