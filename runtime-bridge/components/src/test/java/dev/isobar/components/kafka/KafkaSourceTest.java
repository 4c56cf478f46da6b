package dev.isobar.components.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.components.format.TextFormat;
import dev.isobar.components.service.ConsumerGroups;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Reading;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaSourceTest {
    @AutoClose
    private KafkaBroker broker;

    @BeforeAll
    void start() throws Exception {
        broker = new KafkaBroker();
    }

    /** Its group has the topic's name. */
    private KafkaSource source(String topic, boolean fromBeginning) {
        return new KafkaSource(
                new KafkaTopic(broker.servers(), topic),
                topic,
                fromBeginning ? StartPosition.Edge.BEGINNING : StartPosition.Edge.END,
                new TextFormat());
    }

    private void create(String topic, int partitions, String... messages) throws Exception {
        broker.createTopic(topic, partitions);
        send(topic, messages);
    }

    private void send(String topic, String... messages) {
        broker.send(topic, List.of(messages));
    }

    private void grow(String topic, int partitions) throws Exception {
        broker.admin()
                .createPartitions(Map.of(topic, NewPartitions.increaseTo(partitions)))
                .all()
                .get();
        Await.until(() -> assertThat(new KafkaTopic(broker.servers(), topic).test(Given.SECRETS))
                .contains(partitions + " partitions"));
    }

    private KafkaProducer<String, String> producer(Map<String, Object> settings) {
        Map<String, Object> config = new HashMap<>(settings);
        config.put("bootstrap.servers", broker.servers());
        config.put("max.in.flight.requests.per.connection", 1);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    private void awaitCommitted(String group, long sum) throws Exception {
        Await.until(() -> assertThat(broker.committed(group)).isEqualTo(sum));
    }

    private static List<Object> read(Source source, Source.Start start, int count) throws Exception {
        try (Reading reading = Reading.of(source, start)) {
            assertThat(reading.untilCaughtUp(count).losses).isEmpty();
            return reading.values();
        }
    }

    @Test
    void savedOffsetsWinOverTheGroupsWhichFollowThemBack() throws Exception {
        create("acks", 1, "a", "b", "c");
        KafkaSource source = source("acks", true);
        Source.Start savepoint;
        try (Reading reading = Reading.of(source).untilCaughtUp(3)) {
            assertThat(reading.goods).extracting(Source.Good::position).containsExactly(0L, 1L, 2L);
            savepoint = reading.savedBefore(1);
            reading.commit(reading.savedBefore(2));
            awaitCommitted("acks", 2);
        }
        assertThat(read(source, Source.Start.CLEAN, 1)).containsExactly("c");
        assertThat(read(source, savepoint, 2)).containsExactly("b", "c");
        assertThat(broker.committed("acks")).isEqualTo(1);
        assertThat(read(source("acks", false), new Source.Start(Map.of(), true), 3))
                .containsExactly("a", "b", "c");
    }

    @Test
    void otherTasksTakeOverThePartitions() throws Exception {
        create("shared", 3, "0", "1", "2");
        KafkaSource source = source("shared", true);
        Source.Start saved;
        try (Reading alone = Reading.of(source).untilCaughtUp(3)) {
            saved = alone.saved();
        }
        send("shared", "3", "4", "5");
        try (Reading first = Reading.of(source, Given.task(0, 2), saved);
                Reading second = Reading.of(source, Given.task(1, 2), saved);
                Reading spare = Reading.of(source, Given.task(3, 4), saved)) {
            assertThat(first.untilCaughtUp(2).values()).containsExactlyInAnyOrder("3", "5");
            assertThat(second.untilCaughtUp(1).values()).containsExactly("4");
            assertThat(spare.untilCaughtUp(0).saved().offsets()).isEmpty();
        }
    }

    @Test
    void aStartAtTheEndHoldsForATaskThatStartsLateAndOverARestart() throws Exception {
        create("late", 2, "old", "old");
        KafkaSource source = source("late", false);
        try (Reading first =
                        Reading.of(source, Given.task(0, 2), Source.Start.CLEAN).untilCaughtUp(0);
                Reading second = Reading.of(source, Given.task(1, 2), first.saved())) {
            assertThat(second.untilCaughtUp(0).values()).isEmpty();
        }
        send("late", "new", "newer");
        assertThat(read(source, Source.Start.CLEAN, 2)).containsExactlyInAnyOrder("new", "newer");
    }

    @Test
    void aNewPartitionIsReadFromItsBeginningWheneverItWasAdded() throws Exception {
        create("grown", 1, "old");
        KafkaSource source = source("grown", false);
        Source.Start savepoint;
        try (Reading reading = Reading.of(source).untilCaughtUp(0)) {
            savepoint = reading.saved();
            grow("grown", 2);
            send("grown", "a", "b");
            assertThat(reading.untilCaughtUp(2).values()).containsExactlyInAnyOrder("a", "b");
            reading.commit(reading.saved());
            awaitCommitted("grown", 3);
        }
        grow("grown", 3);
        send("grown", "c", "d", "e");
        assertThat(read(source, Source.Start.CLEAN, 3)).containsExactlyInAnyOrder("c", "d", "e");
        assertThat(read(source, savepoint, 5)).containsExactlyInAnyOrder("a", "b", "c", "d", "e");
    }

    @Test
    void aQuietPartitionsOffsetIsCommittedAgain() throws Exception {
        create("quiet", 1, "old");
        try (Reading reading = Reading.of(source("quiet", false))) {
            reading.untilCaughtUp(0);
            broker.admin()
                    .alterConsumerGroupOffsets(
                            "quiet", Map.of(new TopicPartition("quiet", 0), new OffsetAndMetadata(0)))
                    .all()
                    .get();
            awaitCommitted("quiet", 1);
        }
    }

    @Test
    void whatRetentionHasOvertakenIsALossWithItsNumber() throws Exception {
        create("kept", 1, "a", "b", "c", "d", "e");
        KafkaSource source = source("kept", true);
        Source.Start saved;
        try (Reading reading = Reading.of(source).untilCaughtUp(5)) {
            saved = reading.commit(reading.savedBefore(1));
            awaitCommitted("kept", 1);
        }
        broker.admin()
                .deleteRecords(Map.of(new TopicPartition("kept", 0), RecordsToDelete.beforeOffset(4)))
                .all()
                .get();
        for (Source.Start start : List.of(Source.Start.CLEAN, saved)) {
            try (Reading reading = Reading.of(source, start).untilCaughtUp(1)) {
                assertThat(reading.values()).containsExactly("e");
                assertThat(reading.losses)
                        .singleElement()
                        .asString()
                        .startsWith("3 messages of kept-0 are lost: Kafka deleted offsets 1 to 3");
            }
        }
    }

    @Test
    void anOffsetBeyondTheEndIsReported() throws Exception {
        create("cut", 1, "a");
        Map<String, Source.Offset> ahead = new HashMap<>();
        try (Reading reading = Reading.of(source("cut", true)).untilCaughtUp(1)) {
            reading.saved().offsets().forEach((split, at) -> ahead.put(split, new Source.Offset(3, at.cursor())));
        }
        try (Reading reading = Reading.of(source("cut", true), new Source.Start(ahead, false))) {
            reading.until(() -> !reading.losses.isEmpty());
            send("cut", "b", "c", "d");
            assertThat(reading.untilCaughtUp(1).values()).containsExactly("d");
            assertThat(reading.losses).singleElement().asString().contains("The next 2 messages");
        }
    }

    @Test
    void aTopicThatIsMadeAgainHasOtherSplits() throws Exception {
        create("again", 1, "a", "b");
        KafkaSource source = source("again", true);
        Source.Start saved;
        try (Reading reading = Reading.of(source).untilCaughtUp(2)) {
            saved = reading.saved();
            broker.admin().deleteTopics(List.of("again")).all().get();
            create("again", 1, "c");
            assertThat(reading.untilCaughtUp(3).values()).containsExactly("a", "b", "c");
            assertThat(reading.losses).singleElement().asString().contains("deleted and made again");
        }
        send("again", "d", "e");
        try (Reading reading = Reading.of(source("again", false), saved).untilCaughtUp(3)) {
            assertThat(reading.values()).containsExactly("c", "d", "e");
            assertThat(reading.losses).hasSize(1);
        }
    }

    @Test
    void theOffsetPassesMarkersAbortedRecordsAndTombstonesButAnOpenTransactionIsWaitedFor() throws Exception {
        create("marked", 1);
        try (KafkaProducer<String, String> producer = producer(Map.of("transactional.id", "marked"))) {
            producer.initTransactions();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("marked", "aborted")).get();
            producer.abortTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("marked", "a")).get();
            producer.send(new ProducerRecord<>("marked", "key", null)).get();
            producer.commitTransaction();
            producer.beginTransaction();
            producer.send(new ProducerRecord<>("marked", "b")).get();
            try (Reading reading = Reading.of(source("marked", true))) {
                assertThat(reading.until(() -> offset(reading) == 5).isCaughtUp())
                        .isFalse();
                producer.commitTransaction();
                reading.until(() -> offset(reading) == 7 && reading.isCaughtUp());
                assertThat(reading.values()).containsExactly("a", "b");
            }
        }
    }

    private static long offset(Reading reading) {
        return reading.saved().offsets().values().stream()
                .mapToLong(Source.Offset::position)
                .sum();
    }

    @Test
    void theOldestMessagesGoFirstAndYetNoPartitionIsStarved() throws Exception {
        create("turns", 2);
        int each = 30_000;
        List<Future<?>> sent = new ArrayList<>();
        try (KafkaProducer<String, String> producer = producer(Map.of("compression.type", "zstd"))) {
            long now = System.currentTimeMillis();
            for (int i = 0; i < 2 * each; i++) {
                int partition = i / each;
                sent.add(producer.send(
                        new ProducerRecord<>("turns", partition, now - 60_000L * partition, null, "" + partition)));
            }
        }
        for (Future<?> answer : sent) {
            answer.get();
        }
        List<Object> values = read(source("turns", true), Source.Start.CLEAN, 2 * each);

        assertThat(values).hasSize(2 * each);
        // The bounds are wide, since a poll that finds nothing gives either partition a turn.
        assertThat(IntStream.range(0, each)
                        .filter(i -> values.get(i).equals("0"))
                        .count())
                .isBetween((long) each / 20, (long) each / 3);
    }

    @Test
    void aTrialLeavesProductionsOffsetsAlone() throws Exception {
        create("trial", 1, "a");
        try (Reading reading = Reading.of(source("trial", true), Given.trial(1), Source.Start.CLEAN)) {
            reading.commit(reading.untilCaughtUp(1).saved());
            awaitCommitted(ConsumerGroups.of("trial", Given.trial(1)), 1);
        }
        assertThat(broker.committed("trial")).isZero();
    }

    @Test
    void anOutageIsReportedAndRepeatsNothing() throws Exception {
        create("outage", 1, "a", "b");
        KafkaTopic topic = new KafkaTopic(broker.servers(), "outage").setting("default.api.timeout.ms", "2000");
        try (Reading reading =
                Reading.of(new KafkaSource(topic, "outage", StartPosition.Edge.BEGINNING, new TextFormat()))) {
            reading.untilCaughtUp(2).outages.clear();
            broker.stop();
            try {
                reading.commit(reading.savedBefore(1));
                reading.until(() -> !reading.outages.isEmpty());
            } finally {
                broker.start();
            }
            send("outage", "c");
            assertThat(reading.untilCaughtUp(3).values()).containsExactly("a", "b", "c");
            assertThat(reading.outages.get(0)).contains("does not answer");
            awaitCommitted("outage", 1);
        }
    }

    @Test
    void lagCountsFromTheAckedOffsetAndGrowsWhileTheSpoutReadsNothing() throws Exception {
        create("lag", 1, "a", "b", "c");
        try (Reading reading = Reading.of(source("lag", true)).untilCaughtUp(3)) {
            Await.until(() -> assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("lag-0", 0L)));
            Await.until(() -> assertThat(reading.lag(reading.savedBefore(1))).isEqualTo(Map.of("lag-0", 2L)));

            broker.send("lag", Collections.nCopies(5_000, "more"));
            Await.until(() -> assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("lag-0", 5_000L)));
        }
    }

    @Test
    void stormUiIsToldOfATopicOnlyIfItNeedsNoCredentials() {
        Function<KafkaTopic, Map<String, String>> config =
                topic -> new KafkaSource(topic, "g", StartPosition.Edge.END, new TextFormat()).spoutConfig();

        assertThat(config.apply(new KafkaTopic("k:9092", "t").overTls().setting("client.id", Given.SECRET)))
                .isEqualTo(Map.of(
                        "config.topics",
                        "t",
                        "config.groupid",
                        "g",
                        "config.bootstrap.servers",
                        "k:9092",
                        "config.security.protocol",
                        "SSL"));
        assertThat(config.apply(new KafkaTopic("k:9092", "t").login("PLAIN", "me", Given.SECRET)))
                .isEmpty();
        assertThat(config.apply(new KafkaTopic("k:9092", "t").setting("sasl.jaas.config", Given.SECRET)))
                .isEmpty();
    }
}
