package dev.isobar.components.kafka;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.Groups;
import dev.isobar.components.service.Subscription;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Reads every nth partition. It assigns them to itself and joins no group, so neither a killed worker nor a long wait for
 * a sink sets off a rebalance.
 */
final class PartitionReader implements Subscription {
    private static final Duration WAIT = Duration.ofMillis(100);
    private static final long COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long REVIEW_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** Half of the silence after which a window stops waiting for a partition. */
    private static final long LONGEST_WITHOUT_TURN_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** How far one partition has got. */
    private static final class Progress {
        final TopicPartition partition;
        final TreeSet<Long> underWay = new TreeSet<>();
        long next;
        long committed = -1;
        long end;
        OptionalLong lastTurn = OptionalLong.empty();

        Progress(TopicPartition partition, long next) {
            this.partition = partition;
            this.next = next;
        }

        long firstNotDone() {
            return underWay.isEmpty() ? next : underWay.first();
        }
    }

    private final KafkaSource source;
    private final Task task;

    /** By the partition's name, as in an origin. */
    private final Map<String, Progress> progress = new HashMap<>();

    private @Nullable KafkaConsumer<byte[], byte[]> consumer;
    private boolean started;
    private boolean partBehind;
    private long reviewed;
    private long committed = System.nanoTime();

    PartitionReader(KafkaSource source, Task task) {
        this.source = source;
        this.task = task;
    }

    @Override
    public List<Source.Item> poll() throws IOException, InterruptedException {
        try {
            if (consumer == null) {
                consumer = source.topic().consumer(task.secrets(), Optional.of(Groups.of(source.group(), task)));
                review(consumer);
            } else if (System.nanoTime() - reviewed > REVIEW_NANOS) {
                review(consumer);
            }
            if (progress.isEmpty()) {
                Thread.sleep(WAIT.toMillis());
                return List.of();
            }
            return read(consumer);
        } catch (KafkaException e) {
            throw source.topic().failure(e);
        }
    }

    /** Takes on new partitions. It also finds out that the cluster is away, which a poll never says. */
    private void review(KafkaConsumer<byte[], byte[]> open) throws IOException {
        Set<TopicPartition> own = source.topic().partitions(open).stream()
                .filter(partition -> partition.partition() % task.count() == task.index())
                .collect(Collectors.toSet());
        Map<TopicPartition, Long> ends = open.endOffsets(own);
        if (!own.equals(open.assignment())) {
            Map<TopicPartition, OffsetAndMetadata> offsets = open.committed(own);
            // All that a partition holds is new if it was added after the start.
            Map<TopicPartition, Long> starts = source.fromBeginning() || started ? open.beginningOffsets(own) : ends;
            open.assign(own);
            starts.forEach((partition, start) -> {
                long first = Optional.ofNullable(offsets.get(partition))
                        .map(OffsetAndMetadata::offset)
                        .orElse(start);
                open.seek(
                        partition,
                        progress.computeIfAbsent(partition.toString(), name -> new Progress(partition, first)).next);
            });
            // At once, so that a restart does not take a later end for the start.
            commit(open);
        }
        progress.values().forEach(partition -> partition.end = ends.getOrDefault(partition.partition, 0L));
        started = true;
        reviewed = System.nanoTime();
    }

    private List<Source.Item> read(KafkaConsumer<byte[], byte[]> open) {
        List<Source.Item> items = new ArrayList<>();
        long now = System.nanoTime();
        for (ConsumerRecord<byte[], byte[]> record : open.poll(WAIT)) {
            String name = record.topic() + "-" + record.partition();
            Progress partition = requireNonNull(progress.get(name));
            partition.next = record.offset() + 1;
            // A tombstone has nothing to read.
            if (record.value() != null) {
                partition.underWay.add(record.offset());
                partition.lastTurn = OptionalLong.of(now);
                items.add(source.decoder().decode(new Origin(name, record.offset()), record.value()));
            }
        }
        // Kafka hands over one partition's fetch before the next. Only its position passes a transaction's markers.
        partBehind = progress.values().stream()
                .anyMatch(partition ->
                        partition.lastTurn.stream().allMatch(turn -> now - turn > LONGEST_WITHOUT_TURN_NANOS)
                                && partition.next < partition.end
                                && positionOf(open, partition) < partition.end);
        return items;
    }

    /** It must not wait or fail here, where records have been taken from the consumer and are yet to be handed on. */
    private static long positionOf(KafkaConsumer<?, ?> open, Progress partition) {
        try {
            return open.position(partition.partition, Duration.ZERO);
        } catch (KafkaException notKnownNow) {
            return partition.next;
        }
    }

    public boolean hasPartBehind() {
        return partBehind;
    }

    public void done(Origin origin) {
        requireNonNull(progress.get(origin.source())).underWay.remove(origin.line());
    }

    @Override
    public void settle() throws IOException {
        boolean quiet = progress.values().stream().allMatch(partition -> partition.underWay.isEmpty());
        if (consumer != null && (quiet || System.nanoTime() - committed > COMMIT_NANOS)) {
            try {
                commit(consumer);
            } catch (KafkaException e) {
                throw source.topic().failure(e);
            }
        }
    }

    private void commit(KafkaConsumer<?, ?> open) {
        Map<TopicPartition, OffsetAndMetadata> offsets = progress.values().stream()
                .filter(partition -> partition.firstNotDone() != partition.committed)
                .collect(Collectors.toMap(
                        partition -> partition.partition,
                        partition -> new OffsetAndMetadata(partition.firstNotDone())));
        if (!offsets.isEmpty()) {
            open.commitSync(offsets);
            progress.values().forEach(partition -> partition.committed = partition.firstNotDone());
            committed = System.nanoTime();
        }
    }

    @Override
    public void close() {
        KafkaConsumer<?, ?> open = consumer;
        consumer = null;
        if (open != null) {
            open.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
