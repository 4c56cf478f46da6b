package dev.isobar.components.kafka;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Origin;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.components.file.FoundColumn;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.file.ValueType;
import dev.isobar.components.file.WantedFields;
import dev.isobar.components.service.Decoder;
import dev.isobar.components.service.Groups;
import dev.isobar.components.service.Subscription;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaTest {
    @AutoClose
    private KafkaBroker broker;

    @BeforeAll
    void start() throws Exception {
        broker = new KafkaBroker();
    }

    private KafkaTopic topic(String name, int partitions, String... messages) throws Exception {
        broker.createTopic(name, partitions);
        broker.send(name, List.of(messages));
        return new KafkaTopic(broker.servers(), name);
    }

    private static KafkaSource text(KafkaTopic topic) {
        return new KafkaSource(topic, topic.name(), true, Decoder.text());
    }

    private static void done(Source.Records records, Source.Item item) {
        records.done(((Source.Good) item).origin());
    }

    @Test
    void offsetsAreCommittedOnlyUpToTheFirstRecordThatIsNotDone() throws Exception {
        KafkaSource source = text(topic("acks", 1, "a", "b", "c"));
        try (Source.Records records = source.open(Given.TASK)) {
            List<Source.Item> items = Await.items(records, 3);
            done(records, items.get(2));
            done(records, items.get(0));
            Await.until(() -> assertThat(broker.committed("acks")).isEqualTo(1));
        }
        try (Source.Records records = source.open(Given.TASK)) {
            assertThat(Await.values(records, 2)).containsExactly("b", "c");
        }
    }

    @Test
    void aPartitionIsBehindUntilItsFirstRecordHasBeenTaken() throws Exception {
        KafkaSource source = text(topic(
                "turns", 3, IntStream.range(0, 4_500).mapToObj(String::valueOf).toArray(String[]::new)));
        try (Source.Records records = source.open(Given.TASK)) {
            Set<String> partitions = new HashSet<>();
            while (partitions.size() < 3) {
                assertThat(records.hasPartBehind()).isTrue();
                partitions.add(
                        ((Source.Good) Await.items(records, 1).get(0)).origin().source());
            }
            Await.items(records, 500);
            assertThat(records.hasPartBehind()).isFalse();
        }
    }

    @Test
    void tasksShareThePartitions() throws Exception {
        KafkaSource source = text(topic("shared", 3, "0", "1", "2"));
        try (Source.Records first = source.open(Given.task(0, 2));
                Source.Records second = source.open(Given.task(1, 2))) {
            assertThat(Await.values(first, 2)).containsExactlyInAnyOrder("0", "2");
            assertThat(Await.values(second, 1)).containsExactly("1");
        }
    }

    @Test
    void aStartAtTheEndIsKeptOverARestart() throws Exception {
        KafkaSource source = new KafkaSource(topic("late", 1, "old"), "late", false, Decoder.text());
        try (Subscription subscription = source.subscribe(Given.TASK)) {
            assertThat(subscription.poll()).isEmpty();
        }
        broker.send("late", List.of("new"));
        try (Source.Records records = source.open(Given.TASK)) {
            assertThat(Await.values(records, 1)).containsExactly("new");
        }
    }

    @Test
    void aTrialLeavesProductionsOffsetsAlone() throws Exception {
        try (Source.Records records = text(topic("trial", 1, "a")).open(Given.trial(1))) {
            done(records, Await.items(records, 1).get(0));
            Await.until(() -> assertThat(broker.committed(Groups.of("trial", Given.trial(1))))
                    .isEqualTo(1));
        }
        assertThat(broker.committed("trial")).isZero();
    }

    @Test
    void whatTheSinkWritesOverTlsAndSaslIsReadBackAndOnlyAnOversizedRowIsRefused() throws Exception {
        broker.createTopic("secure", 1);
        KafkaTopic topic = secure("secure", "isobar");
        assertThat(write(
                        new KafkaSink(topic, "word", ""),
                        row("word n", "é", 1L),
                        row("word n", "x".repeat(2_000_000), 2L),
                        row("word n", "b", 3L)))
                .extracting(Sink.Refusal::row)
                .containsExactly(1);
        assertThat(topic.findColumns(Given.SECRETS))
                .containsExactly(
                        new FoundColumn("word", ValueType.STRING, false), new FoundColumn("n", ValueType.LONG, false));

        broker.send("secure", List.of("not JSON"));
        Decoder decoder = Decoder.json(new WantedFields().field("word", ValueType.STRING));
        try (Source.Records records = new KafkaSource(topic, "secure", true, decoder).open(Given.TASK)) {
            assertThat(Await.values(records, 2)).containsExactly("é", "b");
            assertThat(((Source.Bad) Await.items(records, 1).get(0)).origin()).isEqualTo(new Origin("secure-0", 2));
        }
    }

    private KafkaTopic secure(String name, String user) {
        return new KafkaTopic(broker.secureServers(), name)
                .overTls()
                .trusting(InputFile.onDisk(broker.certificate().toString()))
                .login("PLAIN", user, Given.SECRET);
    }

    @Test
    void aTestSaysWhatIsWrong() throws Exception {
        assertThat(topic("tested", 2).test(Given.SECRETS)).endsWith("The topic tested has 2 partitions.");
        assertThatThrownBy(() -> secure("absent", "isobar").test(Given.SECRETS))
                .hasMessageEndingWith("has no topic absent");
        assertThatThrownBy(() -> secure("tested", "stranger").test(Given.SECRETS))
                .hasMessageContaining("Invalid username or password");
        assertThatThrownBy(() -> new KafkaTopic(broker.secureServers(), "tested")
                        .overTls()
                        .login("PLAIN", "isobar", Given.SECRET)
                        .test(Given.SECRETS))
                .hasMessageContaining("SSL handshake failed");
    }

    @Test
    void anOutageIsReportedAndRepeatsNothing() throws Exception {
        KafkaTopic topic = topic("outage", 1, "a", "b")
                .setting("default.api.timeout.ms", "3000")
                .setting("max.block.ms", "500");
        try (Source.Records records = text(topic).open(Given.TASK)) {
            List<Source.Item> items = Await.items(records, 2);
            broker.stop();
            try {
                done(records, items.get(0));
                assertThatThrownBy(() -> write(new KafkaSink(topic, "", "text"), row("text", "lost")))
                        .isInstanceOf(IOException.class)
                        .hasMessageContaining("does not answer");
                assertThat(Await.items(records, 1).get(0)).isInstanceOf(Source.Outage.class);
            } finally {
                broker.start();
            }
            broker.send("outage", List.of("c"));
            assertThat(Await.values(records, 1)).containsExactly("c");
            assertThat(broker.committed("outage")).isEqualTo(1);
        }
    }
}
