package dev.isobar.components.kafka;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.SinkContract.numbers;
import static dev.isobar.components.testing.SinkContract.open;
import static dev.isobar.components.testing.SinkContract.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.Sink.TransactionalWriter;
import dev.isobar.api.Type;
import dev.isobar.components.avro.AvroFormat;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.TextFormat;
import dev.isobar.components.service.Commits;
import dev.isobar.components.service.WrittenRows;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.SinkContract;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaSinkTest {
    private static final Format NUMBER = new TextFormat(Field.of("n", Type.LONG));

    @AutoClose
    private KafkaBroker broker;

    @BeforeAll
    void start() throws Exception {
        broker = new KafkaBroker(Map.of(
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users", "User:ANONYMOUS"));
    }

    private KafkaTopic topic(String name) throws Exception {
        broker.createTopic(name, 1);
        return new KafkaTopic(broker.servers(), name);
    }

    private SinkContract contract(KafkaTopic topic) {
        return new SinkContract(new KafkaSink(topic, NUMBER), () -> read(topic.name()));
    }

    /** What a reader of committed messages gets, up to the end of all that was ever sent. */
    private List<Long> read(String name) throws Exception {
        TopicPartition partition = new TopicPartition(name, 0);
        long end = broker.admin()
                .listOffsets(Map.of(partition, OffsetSpec.latest()))
                .partitionResult(partition)
                .get()
                .offset();
        List<Long> numbers = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer = new KafkaTopic(broker.servers(), name)
                .setting("fetch.max.wait.ms", "20")
                .consumer(Given.SECRETS, Optional.empty())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            Await.until(() -> {
                do {
                    consumer.poll(Duration.ZERO)
                            .forEach(message -> numbers.add(Long.valueOf(new String(message.value(), UTF_8))));
                } while (consumer.currentLag(partition).orElse(0) > 0);
                assertThat(consumer.position(partition)).isGreaterThanOrEqualTo(end);
            });
        }
        return numbers;
    }

    @Test
    void itCommitsUnderTheLastClaimAndFencesEarlierOnes() throws Exception {
        contract(topic("fenced")).commitsUnderTheLastClaimAndFencesEarlierOnes();
    }

    @Test
    void racingClaimsAllLearnWhatWasCommitted() throws Exception {
        contract(topic("raced")).racingClaimsAllLearnWhatWasCommitted();
    }

    @Test
    void aClaimsAnswerOutlivesARestart() throws Exception {
        contract(topic("restarted")).aClaimsAnswerOutlivesARestart(broker::stop, broker::start);
    }

    @Test
    void aClaimAbortsWhatADeadWriterLeftOpen() throws Exception {
        KafkaTopic topic = topic("abandoned").setting("transaction.timeout.ms", "900000");
        KafkaSink sink = new KafkaSink(topic, NUMBER);
        try (TransactionalWriter writer = open(sink)) {
            writer.claim("dead");
            writer.commit(1, rows(1, 2));
        }
        KafkaProducer<byte[], byte[]> dying = topic.producer(Given.SECRETS, Optional.of("isobar-dead"));
        dying.initTransactions();
        dying.beginTransaction();
        dying.send(new ProducerRecord<>("abandoned", "-1".getBytes(UTF_8))).get();
        try (KafkaConsumer<?, ?> group = topic.consumer(Given.SECRETS, Optional.of("isobar-dead"))) {
            dying.sendOffsetsToTransaction(
                    Map.of(new TopicPartition("abandoned", 0), new OffsetAndMetadata(2)), group.groupMetadata());
        }
        dying.close(Duration.ZERO);

        try (TransactionalWriter writer = open(sink)) {
            assertThat(writer.claim("dead")).isEqualTo(1);
            writer.claim("successor");
            writer.commit(1, rows(3, 4));
        }
        assertThat(read("abandoned")).isEqualTo(numbers(1, 4));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyTheRowsToBlameAreRefused(boolean inTransactions) throws Exception {
        String name = "strict-" + inTransactions;
        broker.createTopic(name, 1, Map.of("cleanup.policy", "compact", "max.message.bytes", "100000"));
        List<Row> batch = new ArrayList<>();
        numbers(1, 5_000).forEach(n -> batch.add(row("k n", n, n)));
        batch.add(5, row("k n", null, -1L));
        batch.add(7, row("k n", null, -1L));
        batch.add(1_500, row("k n", "too large for the topic".repeat(10_000), -1L));
        batch.add(1_501, row("k n", "too large for the topic".repeat(10_000), -1L));
        batch.add(3_000, row("k n", "too large for the client".repeat(100_000), -1L));
        batch.add(4_000, row("k n", null, -1L));

        try (TransactionalWriter writer =
                open(new KafkaSink(new KafkaTopic(broker.servers(), name), NUMBER).key("k"))) {
            if (inTransactions) {
                writer.claim(name);
                assertThat(writer.commit(1, batch)).isNotEmpty();
                assertThat(writer.claim(name)).isZero();
            }
            assertThat(
                            inTransactions
                                    ? Commits.writeAllButRefused(batch, left -> writer.commit(1, left))
                                    : writer.write(batch))
                    .extracting(Refusal::row)
                    .containsExactly(5, 7, 1_500, 1_501, 3_000, 4_000);
        }
        List<Long> read = read(name);
        assertThat(inTransactions ? read : read.stream().sorted().toList()).isEqualTo(numbers(1, 5_000));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBadKeyTimeOrPartitionRefusesOneRowAndEachKeyEndsOnItsLastRow(boolean inTransactions) throws Exception {
        String name = "parts-" + inTransactions;
        broker.createTopic(name, 1, Map.of("cleanup.policy", "compact", "message.timestamp.after.max.ms", "3600000"));
        Instant past = Instant.parse("2024-01-01T00:00:00Z");
        List<Row> batch = new ArrayList<>();
        numbers(1, 3_000).forEach(n -> batch.add(row("k n t p", n % 1_500, n, past, 0L)));
        batch.add(3, row("k n t p", 1L, -1L, Instant.parse("2200-01-01T00:00:00Z"), 0L));
        batch.add(10, row("k n t p", 1L, -1L, Instant.parse("1969-01-01T00:00:00Z"), 0L));
        batch.add(20, row("k n t p", 1L, -1L, past, 1L));
        batch.add(30, row("k n t p", "cut \ud83d", -1L, past, 0L));
        batch.add(1_200, row("k n t p", null, -1L, past, 0L));
        KafkaSink sink = new KafkaSink(new KafkaTopic(broker.servers(), name), NUMBER)
                .key("k")
                .timestamp("t")
                .partition("p");

        try (TransactionalWriter writer = open(sink)) {
            if (inTransactions) {
                writer.claim(name);
            }
            assertThat(
                            inTransactions
                                    ? Commits.writeAllButRefused(batch, left -> writer.commit(1, left))
                                    : writer.write(batch))
                    .extracting(Refusal::row)
                    .containsExactly(3, 10, 20, 30, 1_200);
        }
        Map<Long, Long> last = new HashMap<>();
        read(name).forEach(n -> last.put(n % 1_500, n));
        assertThat(last.values().stream().sorted().toList()).isEqualTo(numbers(1_501, 3_000));
    }

    @Test
    void aUserIsToldWhichRightsAreNeededAndTheySuffice() throws Exception {
        broker.createTopic("guarded", 1);
        KafkaSink sink = new KafkaSink(
                new KafkaTopic(broker.secureServers(), "guarded")
                        .overTls()
                        .trusting(InputFile.onDisk(broker.certificate().toString()))
                        .login("PLAIN", "isobar", Given.SECRET)
                        .setting("transactional.id", "team"),
                NUMBER);
        Await.Check commit = () -> {
            try (TransactionalWriter writer = open(sink)) {
                if (writer.claim("a") == 0) {
                    writer.commit(1, rows(1, 2));
                }
            }
        };
        for (AclBinding right : List.of(
                right(ResourceType.TOPIC, "guarded", AclOperation.WRITE),
                right(ResourceType.TRANSACTIONAL_ID, "team-", AclOperation.WRITE),
                right(ResourceType.GROUP, "team-", AclOperation.READ),
                right(ResourceType.TOPIC, "guarded", AclOperation.READ))) {
            assertThatThrownBy(commit::run).hasMessageContainingAll("The user needs", "start with team-");
            broker.admin().createAcls(List.of(right)).all().get();
        }
        Await.until(commit);
        assertThat(read("guarded")).isEqualTo(numbers(1, 2));
    }

    private static AclBinding right(ResourceType type, String prefix, AclOperation operation) {
        return new AclBinding(
                new ResourcePattern(type, prefix, PatternType.PREFIXED),
                new AccessControlEntry("User:isobar", "*", operation, AclPermissionType.ALLOW));
    }

    @Test
    void aClusterTooSmallForItsTransactionLogIsNamed() throws Exception {
        try (KafkaBroker small = new KafkaBroker(Map.of("transaction.state.log.replication.factor", "3"));
                TransactionalWriter writer = open(
                        new KafkaSink(new KafkaTopic(small.servers(), "t").setting("max.block.ms", "300"), NUMBER))) {
            assertThatThrownBy(() -> writer.claim("a"))
                    .hasMessageContaining("transaction.state.log.replication.factor");
        }
    }

    @Test
    void onlyCommittedMessagesAreReadBackAndNoGroupIsLeft() throws Exception {
        KafkaTopic topic =
                topic("shown").setting("isolation.level", "read_uncommitted").setting("group.id", "reader");
        KafkaSink sink = new KafkaSink(topic, NUMBER).key("n").timestamp("at");
        Given.write(
                sink,
                LongStream.rangeClosed(1, 3)
                        .mapToObj(n -> Given.row("n at", n, Instant.EPOCH))
                        .toArray(Row[]::new));
        try (KafkaProducer<byte[], byte[]> other = topic.producer(Given.SECRETS, Optional.of("shown"))) {
            other.initTransactions();
            for (boolean abort : List.of(true, false)) {
                other.beginTransaction();
                for (int i = 0; i < 20; i++) {
                    other.send(new ProducerRecord<>("shown", "99".getBytes(UTF_8)))
                            .get();
                }
                if (abort) {
                    other.abortTransaction();
                }
            }

            assertThat(Given.readBack(sink, 2))
                    .isEqualTo(new WrittenRows(
                            Stream.of(2, 3)
                                    .map(n ->
                                            "{\"n\":%1$s,\"(key)\":\"%1$s\",\"(partition)\":0,\"(offset)\":%2$s,\"(timestamp)\":\"1970-01-01T00:00:00Z\"}"
                                                    .formatted(n, n - 1))
                                    .toList(),
                            "The last 2 committed messages. There are more."));
            assertThat(Given.readBack(sink, 3).extent()).isEqualTo("The topic has 3 committed messages.");
        }
        assertThat(broker.admin().listGroups().all().get())
                .map(GroupListing::groupId)
                .doesNotContain("reader")
                .noneMatch(String::isEmpty);
        assertThat(Given.readBack(new KafkaSink(new KafkaTopic(broker.servers(), "absent"), NUMBER), 2)
                        .extent())
                .isEqualTo("There is no such topic yet.");
    }

    @Test
    void eachPartitionsLastMessagesAreReadBackInTheSinksFormat() throws Exception {
        broker.createTopic("spread", 2);
        KafkaSink sink = new KafkaSink(
                        new KafkaTopic(broker.servers(), "spread"), AvroFormat.of(Field.of("n", Type.LONG)))
                .partition("p");
        Given.write(
                sink,
                LongStream.range(0, 20)
                        .mapToObj(n -> Given.row("n p", n, n < 1 ? 0L : 1L))
                        .toArray(Row[]::new));

        assertThat(Given.readBack(sink, 4).rows())
                .map(json -> json.substring(0, json.indexOf(',')))
                .containsExactly("{\"n\":0", "{\"n\":17", "{\"n\":18", "{\"n\":19");
    }
}
