package dev.isobar.components.kafka;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.ConsumerGroups;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Reads every nth partition. It assigns them itself and does not join the consumer group, so neither a killed worker nor a
 * long wait for a sink triggers a rebalance.
 */
final class PartitionReader implements Subscription {
    private static final Duration WAIT = Duration.ofMillis(100);
    private static final long COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long REFRESH_NANOS = TimeUnit.SECONDS.toNanos(3);

    /** Kafka expires each offset of a group with no members, a week after its last commit by default. */
    private static final long RECOMMIT_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final KafkaSource source;
    private final Task task;
    private final RecordDecoder decoder;
    private final Source.Start start;
    private final Map<TopicPartition, Partition> partitions = new LinkedHashMap<>();

    /** The items of the current poll. If the poll fails, the next one returns them. */
    private final List<Source.Item> found = new ArrayList<>();

    private @Nullable KafkaConsumer<byte[], byte[]> consumer;
    private @Nullable TopicAdmin admin;
    private @Nullable FirstOffsets firstOffsets;
    private Source.@Nullable Splits declared;
    private boolean topicWasMissing;
    private boolean uncommitted;
    private long read;
    private long refreshedNanos;
    private long committedNanos = System.nanoTime();

    PartitionReader(KafkaSource source, Task task, Source.Start start) {
        this.source = source;
        this.task = task;
        this.decoder = new RecordDecoder(source, task.secrets());
        this.start = start;
    }

    @Override
    public List<Source.Item> poll() throws IOException, InterruptedException {
        try {
            if (consumer == null || System.nanoTime() - refreshedNanos > REFRESH_NANOS) {
                refreshMetadata();
            } else if (partitions.isEmpty()) {
                Thread.sleep(WAIT.toMillis());
            } else {
                read(consumer);
            }
        } catch (KafkaException e) {
            throw source.topic().failure(e);
        }
        declare();
        List<Source.Item> items = List.copyOf(found);
        found.clear();
        return items;
    }

    private void declare() {
        String cursor = requireNonNull(firstOffsets).cursor();
        Source.Splits now = new Source.Splits(partitions.values().stream()
                .map(partition -> partition.asSplit(cursor))
                .toList());
        if (!now.equals(declared)) {
            found.add(now);
            declared = now;
        }
    }

    /** Picks up new partitions. This also detects that the cluster is down, which a consumer's poll never reports. */
    private void refreshMetadata() throws IOException, InterruptedException {
        if (admin == null) {
            admin = source.topic().admin(task.secrets());
        }
        TopicDescription topic = admin.describe().orElse(null);
        if (topic == null) {
            topicWasMissing = true;
            throw source.topic().missing();
        }
        List<TopicPartition> all = IntStream.range(0, topic.partitions().size())
                .mapToObj(number -> new TopicPartition(topic.name(), number))
                .toList();
        if (firstOffsets == null || !firstOffsets.topic().equals(topic.topicId())) {
            firstOffsets = begin(topic, all);
        }
        List<TopicPartition> own = all.stream()
                .filter(partition -> partition.partition() % task.count() == task.index())
                .toList();
        Map<TopicPartition, Long> ends = admin.offsets(own, OffsetSpec.latest());
        KafkaConsumer<byte[], byte[]> open = connect();
        if (!open.assignment().containsAll(own)) {
            Map<TopicPartition, Long> beginnings = admin.offsets(own, OffsetSpec.earliest());
            Map<TopicPartition, Long> atTime = firstOffsets.position() instanceof StartPosition.Time time
                    ? admin.offsets(own, OffsetSpec.forTimestamp(time.millis()))
                    : Map.of();
            for (TopicPartition id : own) {
                if (!partitions.containsKey(id)) {
                    FirstOffsets.Range range = new FirstOffsets.Range(
                            requireNonNull(beginnings.get(id)),
                            requireNonNull(ends.get(id)),
                            atTime.getOrDefault(id, -1L));
                    partitions.put(id, new Partition(id, topic.topicId(), firstOffsets.in(id, range)));
                }
            }
            open.assign(partitions.keySet());
            partitions.values().forEach(partition -> open.seek(partition.id, partition.next));
            // Commit at once: a rollback must move the group back, and a restart without a store
            // must not start from a later end.
            commitAll(open);
        }
        partitions.values().forEach(partition -> {
            partition.end = ends.getOrDefault(partition.id, partition.end);
            partition.caughtUp &= partition.next >= partition.end;
        });
        refreshedNanos = System.nanoTime();
    }

    private KafkaConsumer<byte[], byte[]> connect() throws IOException {
        if (consumer == null) {
            consumer = source.topic().consumer(task.secrets(), Optional.of(ConsumerGroups.of(source.group(), task)));
        }
        return consumer;
    }

    /** Starts on a topic that this task has not read before, which may be a recreated one. */
    private FirstOffsets begin(TopicDescription topic, List<TopicPartition> all) throws IOException {
        boolean replaced = firstOffsets != null;
        disconnect();
        partitions.clear();
        Map<TopicPartition, OffsetAndMetadata> group = connect().committed(Set.copyOf(all));
        StartPosition position = topicWasMissing && source.start() == StartPosition.Edge.END
                ? StartPosition.Edge.BEGINNING
                : source.start();
        FirstOffsets first = FirstOffsets.of(topic.topicId(), all, start, group, position, replaced);
        boolean replacedWhileDown = !start.offsets().isEmpty() && all.stream().noneMatch(first::isSaved);
        if ((replaced || replacedWhileDown) && task.index() == 0) {
            found.add(new Source.Loss("The Kafka topic " + topic.name() + " was deleted and made again."
                    + " Whatever had not been read of the old one is lost. The new one is read from its beginning"));
        }
        return first;
    }

    private void read(KafkaConsumer<byte[], byte[]> open) throws IOException, InterruptedException {
        ConsumerRecords<byte[], byte[]> records;
        try {
            records = open.poll(WAIT);
        } catch (OffsetOutOfRangeException e) {
            skipLostOffsets(e.partitions());
            return;
        }
        for (TopicPartition id : records.partitions()) {
            Partition partition = requireNonNull(partitions.get(id));
            for (ConsumerRecord<byte[], byte[]> record : records.records(id)) {
                take(partition, record);
            }
        }
        partitions.values().forEach(partition -> measure(open, partition));
        // After an empty poll, resume all: the one unpaused partition may have lost its leader.
        Set<TopicPartition> waiting =
                records.isEmpty() ? Set.of() : PartitionBalancer.waiting(partitions.values(), read);
        open.resume(open.paused());
        open.pause(waiting);
    }

    private void take(Partition partition, ConsumerRecord<byte[], byte[]> record) throws IOException {
        // A tombstone has nothing to read.
        if (record.value() != null && record.offset() >= partition.next) {
            found.add(decoder.decode(partition, record));
        }
        partition.next = Math.max(partition.next, record.offset() + 1);
        partition.lastTimestamp = record.timestamp();
        partition.lastTurn = ++read;
    }

    private static void measure(KafkaConsumer<?, ?> open, Partition partition) {
        try {
            // Use the consumer's position, which also moves past transaction markers.
            partition.next = Math.max(partition.next, open.position(partition.id, Duration.ZERO));
            OptionalLong lag = open.currentLag(partition.id);
            partition.behind = lag.orElse(partition.end - partition.next) > 0;
            partition.caughtUp = lag.isPresent() && !partition.behind && partition.next >= partition.end;
        } catch (TimeoutException leaderHasChanged) {
            partition.caughtUp = false;
        }
    }

    private void skipLostOffsets(Set<TopicPartition> outOfRange) throws IOException, InterruptedException {
        FirstOffsets before = requireNonNull(firstOffsets);
        refreshMetadata();
        if (!before.topic().equals(requireNonNull(firstOffsets).topic())) {
            return;
        }
        Map<TopicPartition, Long> beginnings = requireNonNull(admin).offsets(outOfRange, OffsetSpec.earliest());
        for (TopicPartition id : outOfRange) {
            Partition partition = requireNonNull(partitions.get(id));
            long beginning = requireNonNull(beginnings.get(id));
            if (partition.next < beginning) {
                found.add(deletedByRetention(partition, beginning));
                partition.next = beginning;
            } else if (partition.next > partition.end) {
                found.add(truncated(partition));
            }
            connect().seek(id, Math.max(beginning, Math.min(partition.next, partition.end)));
        }
    }

    private static Source.Loss deletedByRetention(Partition partition, long beginning) {
        long lost = beginning - partition.next;
        return new Source.Loss(String.format(
                Locale.ROOT,
                "%,d %s of %s lost: Kafka deleted offsets %d to %d before they were read."
                        + " Raise the topic's retention, or read it faster",
                lost,
                lost == 1 ? "message" : "messages",
                partition.name + (lost == 1 ? " is" : " are"),
                partition.next,
                beginning - 1));
    }

    private static Source.Loss truncated(Partition partition) {
        return new Source.Loss(String.format(
                Locale.ROOT,
                "Kafka has cut %s back to offset %d, though it was read up to %d. The next %,d messages in it take"
                        + " offsets that count as read, and are passed over. Start fresh to read them",
                partition.name,
                partition.end,
                partition.next,
                partition.next - partition.end));
    }

    /** Asks the brokers, because the consumer learns of new records only while it is polled. */
    @Override
    public List<Source.Lag> lag(Map<String, Long> acked) throws InterruptedException {
        if (admin == null || partitions.isEmpty()) {
            return List.of();
        }
        Map<TopicPartition, Long> ends = admin.offsets(partitions.keySet(), OffsetSpec.latest());
        return partitions.values().stream()
                .map(partition -> new Source.Lag(
                        partition.split,
                        partition.name,
                        requireNonNull(ends.get(partition.id))
                                - acked.getOrDefault(partition.split, partition.committed),
                        Source.Lag.Unit.RECORDS))
                .toList();
    }

    @Override
    public void commit(String split, long position) {
        for (Partition partition : partitions.values()) {
            if (partition.split.equals(split) && partition.committed != position) {
                partition.committed = position;
                uncommitted = true;
            }
        }
    }

    @Override
    public void flushCommits(boolean last) throws IOException {
        long pause = !uncommitted ? RECOMMIT_NANOS : last ? 0 : COMMIT_NANOS;
        if (consumer != null && !partitions.isEmpty() && System.nanoTime() - committedNanos >= pause) {
            try {
                commitAll(consumer);
            } catch (KafkaException e) {
                throw source.topic().failure(e);
            }
        }
    }

    private void commitAll(KafkaConsumer<?, ?> open) {
        String metadata = requireNonNull(firstOffsets).metadata();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        partitions.forEach((id, partition) -> offsets.put(id, new OffsetAndMetadata(partition.committed, metadata)));
        open.commitSync(offsets);
        uncommitted = false;
        committedNanos = System.nanoTime();
    }

    private void disconnect() {
        KafkaConsumer<?, ?> open = consumer;
        consumer = null;
        if (open != null) {
            open.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    @Override
    public void close() {
        declared = null;
        partitions.values().forEach(partition -> partition.caughtUp = false);
        TopicAdmin open = admin;
        admin = null;
        try (open) {
            disconnect();
        }
    }
}
