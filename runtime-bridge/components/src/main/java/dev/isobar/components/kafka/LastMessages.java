package dev.isobar.components.kafka;

import dev.isobar.api.Format;
import dev.isobar.api.ValueText;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Reads back the last committed messages of a topic's partitions, in no consumer group. */
final class LastMessages {
    private static final Duration LONGEST = Duration.ofSeconds(20);
    private static final Duration POLL = Duration.ofMillis(100);

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final int limit;
    private final Map<TopicPartition, Long> ends;
    private final Instant deadline = Instant.now().plus(LONGEST);

    /** Those nearest to the end of their partition come first. */
    private final NavigableSet<ConsumerRecord<byte[], byte[]>> kept;

    private long keptBytes;
    private boolean more;

    private LastMessages(KafkaConsumer<byte[], byte[]> consumer, List<TopicPartition> partitions, int limit) {
        this.consumer = consumer;
        this.limit = limit;
        // For a reader of committed messages, a partition ends where its first open transaction starts.
        this.ends = consumer.endOffsets(partitions);
        this.kept = new TreeSet<>(Comparator.<ConsumerRecord<byte[], byte[]>>comparingLong(
                        message -> endOf(message, ends) - message.offset())
                .thenComparingInt(ConsumerRecord::partition));
    }

    static WrittenRows read(KafkaTopic topic, Format format, ReadableSink.Request request) throws IOException {
        try (KafkaConsumer<byte[], byte[]> consumer = topic.committedReader(request.secrets())) {
            if (consumer.partitionsFor(topic.name()).isEmpty()) {
                return WrittenRows.none("There is no such topic yet.");
            }
            LastMessages last = new LastMessages(consumer, topic.partitions(consumer), request.limit());
            last.readBackwards();
            return last.rows(format, format.decoder(request.secrets()));
        } catch (KafkaException e) {
            throw topic.failure(e);
        }
    }

    /** Aborted messages and the marks of transactions take offsets too, so it goes back in steps that grow. */
    private void readBackwards() throws IOException {
        Map<TopicPartition, Long> beginnings = consumer.beginningOffsets(ends.keySet());
        Map<TopicPartition, Long> unread = new HashMap<>(ends);
        for (long step = limit / ends.size() + 2L; !more; step *= 2) {
            unread.entrySet().removeIf(end -> end.getValue() <= beginnings.getOrDefault(end.getKey(), 0L));
            if (unread.isEmpty()) {
                return;
            }
            Map<TopicPartition, Long> starts = new HashMap<>();
            for (Map.Entry<TopicPartition, Long> end : unread.entrySet()) {
                starts.put(end.getKey(), Math.max(beginnings.getOrDefault(end.getKey(), 0L), end.getValue() - step));
            }
            readBetween(starts, unread);
            unread = starts;
        }
    }

    private void readBetween(Map<TopicPartition, Long> starts, Map<TopicPartition, Long> stops) throws IOException {
        consumer.assign(starts.keySet());
        consumer.resume(starts.keySet());
        starts.forEach(consumer::seek);
        while (consumer.paused().size() < starts.size()) {
            if (Instant.now().isAfter(deadline)) {
                throw new IOException("Kafka did not give the last messages in " + LONGEST.toSeconds() + " s");
            }
            for (ConsumerRecord<byte[], byte[]> message : consumer.poll(POLL)) {
                if (message.offset() < endOf(message, stops)) {
                    keep(message);
                }
            }
            consumer.pause(stops.entrySet().stream()
                    .filter(stop -> consumer.position(stop.getKey()) >= stop.getValue())
                    .map(Map.Entry::getKey)
                    .toList());
        }
    }

    private static long endOf(ConsumerRecord<?, ?> message, Map<TopicPartition, Long> ends) {
        return ends.getOrDefault(new TopicPartition(message.topic(), message.partition()), 0L);
    }

    private void keep(ConsumerRecord<byte[], byte[]> message) {
        kept.add(message);
        keptBytes += message.serializedValueSize();
        while (kept.size() > limit || keptBytes > WrittenRows.MAX_CHARS) {
            keptBytes -= kept.last().serializedValueSize();
            kept.pollLast();
            more = true;
        }
    }

    private WrittenRows rows(Format format, Format.Decoder decoder) throws IOException {
        WrittenRows.Collector found = new WrittenRows.Collector(limit);
        List<ConsumerRecord<byte[], byte[]>> lastFirst = new ArrayList<>(kept);
        lastFirst.sort(Comparator.<ConsumerRecord<byte[], byte[]>>comparingInt(ConsumerRecord::partition)
                .thenComparingLong(ConsumerRecord::offset)
                .reversed());
        for (ConsumerRecord<byte[], byte[]> message : lastFirst) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            if (message.value() != null) {
                row.putAll(WrittenRows.fieldsOf(message.value(), format, decoder));
            }
            if (message.key() != null) {
                row.put("(key)", ValueText.ofMessage(message.key()));
            }
            for (Header header : message.headers()) {
                row.put(
                        "(header " + header.key() + ")",
                        header.value() == null ? null : ValueText.ofMessage(header.value()));
            }
            row.put("(partition)", message.partition());
            row.put("(offset)", message.offset());
            row.put("(timestamp)", Instant.ofEpochMilli(message.timestamp()));
            found.add(row);
        }
        String count = WrittenRows.count(found.size(), "committed message");
        return found.reversed(
                more || found.isFull()
                        ? "The last " + count + (ends.size() > 1 ? " of its partitions" : "") + ". There are more."
                        : "The topic has " + count + ".");
    }
}
