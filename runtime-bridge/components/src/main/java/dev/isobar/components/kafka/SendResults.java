package dev.isobar.components.kafka;

import dev.isobar.api.Sink.Refusal;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** The outcome of sending each message of one batch. */
final class SendResults {
    /** In bytes: a LARGE message may outgrow the producer's batch size, and a TINY one fits in the room left beside it. */
    private static final int LARGE = 5_000;

    private static final int TINY = 32;

    private record Failure(int row, Exception cause) {}

    /** In the order in which the producer reported them. */
    private final List<Failure> failures = new ArrayList<>();

    private final List<Future<?>> answers = new ArrayList<>();
    private final int count;

    private SendResults(int count) {
        this.count = count;
    }

    /**
     * Sends the messages and waits. Stops at the first failure, because with the cluster down every send would wait for its
     * own timeout.
     */
    static SendResults of(KafkaProducer<byte[], byte[]> producer, List<ProducerRecord<byte[], byte[]>> messages)
            throws InterruptedIOException {
        SendResults results = new SendResults(messages.size());
        boolean largeWaits = false;
        for (int i = 0; i < messages.size() && results.firstFailure().isEmpty(); i++) {
            ProducerRecord<byte[], byte[]> message = messages.get(i);
            int length = length(message.key()) + length(message.value());
            for (Header header : message.headers()) {
                length += header.key().length() + length(header.value());
            }
            if (largeWaits && length < TINY) {
                // Keep them in separate batches: if the topic refuses their batch as too large, the
                // producer tries to split it for ever.
                producer.flush();
                largeWaits = false;
            }
            largeWaits |= length > LARGE;
            results.send(producer, i, message);
        }
        producer.flush();
        results.awaitAnswers();
        return results;
    }

    private static int length(byte @Nullable [] bytes) {
        return bytes == null ? 0 : bytes.length;
    }

    private void send(KafkaProducer<byte[], byte[]> producer, int row, ProducerRecord<byte[], byte[]> message) {
        try {
            answers.add(producer.send(message, (written, cause) -> {
                if (cause != null) {
                    add(new Failure(row, cause));
                }
            }));
        } catch (KafkaException e) {
            // In a transaction, an earlier message's failure is thrown here too.
            if (firstFailure().isEmpty()) {
                throw e;
            }
        }
    }

    /** A flush does not wait for a batch that the producer has had to split. */
    private void awaitAnswers() throws InterruptedIOException {
        for (Future<?> answer : answers) {
            try {
                answer.get();
            } catch (ExecutionException noted) {
                // Its callback has run by now.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
        }
    }

    private synchronized void add(Failure failure) {
        failures.add(failure);
    }

    synchronized Optional<Exception> firstFailure() {
        return failures.isEmpty()
                ? Optional.empty()
                : Optional.of(failures.get(0).cause());
    }

    /** The rows that failed or were not sent. */
    synchronized List<Integer> unwritten() {
        return Stream.concat(
                        failures.stream().map(Failure::row),
                        IntStream.range(answers.size(), count).boxed())
                .sorted()
                .distinct()
                .toList();
    }

    /**
     * The rows that are certainly at fault; a retry finds any others. After one send fails in a transaction, the producer
     * fails all waiting messages, with the same exception object or with the broker's summary of the batch. So the first
     * refused row is at fault, and so is each row that has its own exception with the same words.
     */
    synchronized List<Refusal> refusals() {
        List<Failure> refused = failures.stream()
                .filter(failure -> failure.cause() instanceof RecordTooLargeException
                        || failure.cause() instanceof InvalidRecordException
                        || failure.cause() instanceof InvalidTimestampException)
                .toList();
        Set<Exception> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Refusal> refusals = new ArrayList<>();
        for (Failure failure : refused) {
            String words = failure.cause().getMessage();
            if (seen.add(failure.cause())
                    && withoutNumbers(failure.cause())
                            .equals(withoutNumbers(refused.get(0).cause()))) {
                refusals.add(new Refusal(failure.row(), "Kafka refuses it: " + words));
            }
        }
        refusals.sort(Comparator.comparingInt(Refusal::row));
        return refusals;
    }

    private static String withoutNumbers(Exception failure) {
        return String.valueOf(failure.getMessage()).replaceAll("-?\\d+", "");
    }
}
