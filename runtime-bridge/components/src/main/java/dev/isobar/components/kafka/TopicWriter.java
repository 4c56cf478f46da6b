package dev.isobar.components.kafka;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerGroupMetadata;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Writes each batch in one Kafka transaction. The writer's name is both a transactional id and a consumer group without
 * members. The batch number is committed in the transaction as that group's offset for the topic's first partition.
 */
final class TopicWriter implements Sink.TransactionalWriter {
    /** Tasks that claim one name at the same time can fence each other off, so a claim is retried. */
    private static final int CLAIM_TRIES = 10;

    private final KafkaSink sink;
    private final KafkaTopic topic;
    private final Format.Encoder encoder;
    private final Secrets secrets;
    private final TopicPartition numbered;
    private String name = "";

    /** As last seen. The count is asked for only when a row names a partition beyond it. */
    private int partitionCount;

    private @Nullable ConsumerGroupMetadata groupMetadata;
    private @Nullable KafkaProducer<byte[], byte[]> transactional;
    private @Nullable KafkaProducer<byte[], byte[]> plain;

    TopicWriter(KafkaSink sink, Format.Encoder encoder, Secrets secrets) {
        this.encoder = encoder;
        this.sink = sink;
        this.topic = sink.topic();
        this.secrets = secrets;
        this.numbered = new TopicPartition(topic.name(), 0);
    }

    @Override
    public long claim(String claimed) throws IOException {
        name = claimed;
        try (KafkaConsumer<?, ?> group = topic.consumer(secrets, Optional.of(id()))) {
            // Contact the cluster first, so that a later timeout cannot be due to a wrong address.
            group.partitionsFor(topic.name());
            groupMetadata = group.groupMetadata();
            fenceEarlierHolders();
            // The broker holds this answer back until the last transaction's markers are written.
            OffsetAndMetadata last = group.committed(Set.of(numbered)).get(numbered);
            return last == null ? 0 : last.offset();
        } catch (KafkaException e) {
            throw failure(e);
        }
    }

    /** The coordinator aborts an earlier holder's open transaction, or finishes one that it had asked to commit. */
    private void fenceEarlierHolders() throws IOException {
        for (int tries = 1; ; tries++) {
            close(transactional);
            transactional = topic.producer(secrets, Optional.of(id()));
            try {
                transactional.initTransactions();
                return;
            } catch (TimeoutException e) {
                throw topic.failure(
                        "answers, but starts no transaction. With fewer than three brokers, lower their "
                                + "transaction.state.log.replication.factor and transaction.state.log.min.isr",
                        e);
            } catch (KafkaException e) {
                if (!isFenced(e) || tries == CLAIM_TRIES) {
                    throw e;
                }
            }
        }
    }

    @Override
    public List<Refusal> commit(long batch, List<Row> rows) throws IOException {
        KafkaProducer<byte[], byte[]> producer = transactional;
        if (producer == null) {
            throw Commits.unclaimed();
        }
        try {
            Batch prepared = prepare(rows);
            if (!prepared.refusals().isEmpty()) {
                return prepared.refusals();
            }
            producer.beginTransaction();
            List<Refusal> refusals = refusals(
                    SendResults.of(producer, List.copyOf(prepared.messages().values())));
            if (refusals.isEmpty()) {
                producer.sendOffsetsToTransaction(
                        Map.of(numbered, new OffsetAndMetadata(batch)), Objects.requireNonNull(groupMetadata));
                producer.commitTransaction();
            } else {
                producer.abortTransaction();
            }
            return refusals;
        } catch (KafkaException e) {
            throw failure(e);
        }
    }

    /** With no transaction, what was sent before a refusal stays, so only the rest is sent again. */
    @Override
    public List<Refusal> write(List<Row> rows) throws IOException {
        List<Refusal> all = new ArrayList<>();
        try {
            if (plain == null) {
                plain = topic.producer(secrets, Optional.empty());
            }
            Batch prepared = prepare(rows);
            all.addAll(prepared.refusals());
            Map<Integer, ProducerRecord<byte[], byte[]>> messages = prepared.messages();
            List<Integer> left = List.copyOf(messages.keySet());
            while (!left.isEmpty()) {
                List<Integer> tried = left;
                SendResults results =
                        SendResults.of(plain, tried.stream().map(messages::get).toList());
                for (Refusal refusal : refusals(results)) {
                    all.add(new Refusal(tried.get(refusal.row()), refusal.reason()));
                    messages.remove(tried.get(refusal.row()));
                }
                left = toResend(
                        messages, results.unwritten().stream().map(tried::get).collect(Collectors.toSet()));
            }
        } catch (KafkaException e) {
            throw failure(e);
        }
        all.sort(Comparator.comparingInt(Refusal::row));
        return all;
    }

    /** The unwritten rows, and the later rows with their keys, so that each key's last message is still its last row. */
    private static List<Integer> toResend(
            Map<Integer, ProducerRecord<byte[], byte[]>> messages, Set<Integer> unwritten) {
        List<Integer> again = new ArrayList<>();
        Set<ByteBuffer> keys = new HashSet<>();
        if (!unwritten.isEmpty()) {
            messages.forEach((row, message) -> {
                Optional<ByteBuffer> key = Optional.ofNullable(message.key()).map(ByteBuffer::wrap);
                if (unwritten.contains(row) || key.filter(keys::contains).isPresent()) {
                    again.add(row);
                    key.ifPresent(keys::add);
                }
            });
        }
        return again;
    }

    /** @param messages by row, in order, for the rows that are not refused */
    private record Batch(Map<Integer, ProducerRecord<byte[], byte[]>> messages, List<Refusal> refusals) {}

    private Batch prepare(List<Row> rows) throws IOException {
        Batch batch = new Batch(new LinkedHashMap<>(), new ArrayList<>());
        boolean counted = false;
        for (int row = 0; row < rows.size(); row++) {
            try {
                ProducerRecord<byte[], byte[]> message = sink.message(rows.get(row), encoder);
                // The producer would wait for a partition that does not exist, and then report a timeout.
                if (message.partition() != null && message.partition() >= partitionCount) {
                    partitionCount = counted ? partitionCount : countPartitions();
                    counted = true;
                    if (message.partition() >= partitionCount) {
                        throw new BadValueException(sink.noPartition(message.partition()));
                    }
                }
                batch.messages().put(row, message);
            } catch (BadValueException e) {
                batch.refusals().add(new Refusal(row, BadValueException.reason(e)));
            }
        }
        return batch;
    }

    private int countPartitions() throws IOException {
        try (KafkaConsumer<?, ?> consumer = topic.consumer(secrets, Optional.empty())) {
            return topic.partitions(consumer).size();
        }
    }

    /** Throws where a send failed and no row is to blame. */
    private List<Refusal> refusals(SendResults results) throws IOException {
        List<Refusal> refusals = results.refusals();
        Optional<Exception> first = results.firstFailure();
        if (refusals.isEmpty() && first.isPresent()) {
            throw failure(first.get());
        }
        return refusals;
    }

    private String id() {
        return topic.transactionalIdPrefix() + name;
    }

    private IOException failure(Exception cause) {
        if (name.isEmpty()) {
            return topic.failure(cause);
        } else if (isFenced(cause)) {
            return topic.failure(
                    "has ended the transaction of " + id() + ": another worker has taken over from this one, "
                            + "or it took longer than transaction.timeout.ms",
                    cause);
        } else if (isDenied(cause)) {
            return topic.failure(
                    ("refuses the transaction. The user needs Write and Read on the topic %s, Write on the "
                                    + "transactional ids that start with %2$s, and Read on the groups that start with %2$s")
                            .formatted(topic.name(), topic.transactionalIdPrefix()),
                    cause);
        }
        return topic.failure(cause);
    }

    /** When the offset commit is denied, the client shows that only in the message. */
    private static boolean isDenied(Exception failure) {
        return has(failure, AuthorizationException.class)
                || String.valueOf(failure.getMessage()).endsWith("authorization failed.");
    }

    private static boolean isFenced(Exception failure) {
        return has(failure, ProducerFencedException.class) || has(failure, InvalidProducerEpochException.class);
    }

    private static boolean has(@Nullable Throwable failure, Class<?> kind) {
        return failure != null && (kind.isInstance(failure) || has(failure.getCause(), kind));
    }

    @Override
    public void close() {
        close(transactional);
        close(plain);
    }

    private static void close(@Nullable KafkaProducer<?, ?> producer) {
        if (producer != null) {
            producer.close(Duration.ZERO);
        }
    }
}
