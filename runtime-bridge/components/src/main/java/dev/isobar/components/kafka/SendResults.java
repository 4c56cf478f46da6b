package dev.isobar.components.kafka;

import dev.isobar.api.Sink.Refusal;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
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
import org.apache.kafka.common.errors.RecordTooLargeException;

/** What became of the messages of one batch. */
final class SendResults {
    /** In characters: a message that may outgrow the producer's usual batch, and one that fits in the room it leaves. */
    private static final int LARGE = 5_000;

    private static final int TINY = 32;

    private record Failure(int row, Exception cause) {}

    /** In the order in which the producer told of them. */
    private final List<Failure> failures = new ArrayList<>();

    private final List<Future<?>> answers = new ArrayList<>();
    private final int count;

    private SendResults(int count) {
        this.count = count;
    }

    /** It stops at the first failure, since with the cluster away every send would wait out its own time-out. */
    static SendResults of(KafkaProducer<String, String> producer, List<ProducerRecord<String, String>> messages)
            throws InterruptedIOException {
        SendResults sends = new SendResults(messages.size());
        boolean largeWaits = false;
        for (int i = 0; i < messages.size() && sends.firstFailure().isEmpty(); i++) {
            ProducerRecord<String, String> message = messages.get(i);
            int length = Objects.toString(message.key(), "").length()
                    + Objects.toString(message.value(), "").length();
            if (largeWaits && length < TINY) {
                // If a topic refuses two such messages as too large, the producer tries to part them without end.
                producer.flush();
                largeWaits = false;
            }
            largeWaits |= length > LARGE;
            sends.send(producer, i, message);
        }
        producer.flush();
        sends.awaitAnswers();
        return sends;
    }

    private void send(KafkaProducer<String, String> producer, int row, ProducerRecord<String, String> message) {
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
     * The rows that are surely to blame; any others are found by the next try. Once a send has failed in a transaction,
     * the producer fails every waiting message, with that very exception or with the broker's summary of the batch. So
     * the first is to blame, and so is each that has an exception of its own with the same words.
     */
    synchronized List<Refusal> refusals() {
        List<Failure> refused = failures.stream()
                .filter(failure -> failure.cause() instanceof RecordTooLargeException
                        || failure.cause() instanceof InvalidRecordException)
                .toList();
        Set<Exception> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<Refusal> refusals = new ArrayList<>();
        for (Failure failure : refused) {
            String words = failure.cause().getMessage();
            if (seen.add(failure.cause())
                    && Objects.equals(words, refused.get(0).cause().getMessage())) {
                refusals.add(new Refusal(failure.row(), "Kafka refuses it: " + words));
            }
        }
        refusals.sort(Comparator.comparingInt(Refusal::row));
        return refusals;
    }
}
