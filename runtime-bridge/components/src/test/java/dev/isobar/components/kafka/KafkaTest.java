package dev.isobar.components.kafka;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static dev.isobar.components.testing.Messages.fields;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Bytes;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.avro.AvroFormat;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.format.TextFormat;
import dev.isobar.components.schema.SchemaFormat;
import dev.isobar.components.schema.SchemaRegistry;
import dev.isobar.components.service.Service;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Messages;
import dev.isobar.components.testing.Reading;
import dev.isobar.components.testing.RegistryServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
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

    @Test
    void whatTheSinkWritesOverTlsAndSaslIsReadBackAndOnlyAnOversizedRowIsRefused() throws Exception {
        broker.createTopic("secure", 1);
        KafkaTopic topic = secure("secure", "isobar");
        assertThat(write(
                        new KafkaSink(topic, JsonFormat.of(fields("word: string, n: long"))).key("word"),
                        row("word n", "é", 1L),
                        row("word n", "x".repeat(2_000_000), 2L),
                        row("word n", "b", 3L)))
                .extracting(Sink.Refusal::row)
                .containsExactly(1);
        assertThat(topic.findColumns(Given.SECRETS))
                .containsExactly(new FoundColumn("word", Type.STRING, false), new FoundColumn("n", Type.LONG, false));

        broker.send("secure", List.of("not JSON"));
        Format decoder = JsonFormat.of(Field.of("word", Type.STRING));
        try (Source.Records records = new KafkaSource(topic, "secure", StartPosition.Edge.BEGINNING, decoder)
                .open(Given.TASK, Source.Start.CLEAN)) {
            assertThat(Await.values(records, 2)).containsExactly("é", "b");
            assertThat(((Source.Bad) Await.items(records, 1).get(0)).origin()).isEqualTo(new Origin("secure-0", 2));
        }
    }

    private void send(List<ProducerRecord<byte[], byte[]>> messages) throws Exception {
        try (KafkaProducer<byte[], byte[]> producer =
                new KafkaTopic(broker.servers(), "").producer(Given.SECRETS, Optional.empty())) {
            assertThat(SendResults.of(producer, messages).firstFailure()).isEmpty();
        }
    }

    private static List<List<Object>> rows(Reading reading) {
        return reading.goods.stream().map(Source.Good::values).toList();
    }

    @Test
    void aRegistryThatIsDownHoldsTheSourceUpAndLosesNothing() throws Exception {
        KafkaTopic topic = topic("avro", 1);
        try (RegistryServer server = new RegistryServer()) {
            SchemaRegistry registry = new SchemaRegistry(server.url());
            Function<String, SchemaFormat> avro =
                    fields -> AvroFormat.of(fields(fields)).registry(registry, "avro-value");
            Format source = avro.apply("n: long, note: string?");
            write(new KafkaSink(topic, avro.apply("n: long")), row("n", 1L));
            byte[] evolved = Messages.written(avro.apply("note: string?, n: long"), "new", 3L);

            try (Reading reading = Reading.of(new KafkaSource(topic, "avro", StartPosition.Edge.BEGINNING, source))) {
                reading.untilCaughtUp(1);
                byte[] old = Messages.written(avro.apply("n: long"), 2L);
                server.fail(500, 50001, "Error in the backend data store");
                send(Stream.of(old, evolved, old)
                        .map(value -> new ProducerRecord<byte[], byte[]>("avro", value))
                        .toList());
                reading.until(() -> !reading.outages.isEmpty());
                server.recover();

                assertThat(rows(reading.untilCaughtUp(4)))
                        .containsExactly(
                                Arrays.asList(1L, null),
                                Arrays.asList(2L, null),
                                List.of(3L, "new"),
                                Arrays.asList(2L, null));
                assertThat(reading.outages)
                        .singleElement()
                        .asString()
                        .contains("schema registry", "backend data store");
                assertThat(reading.bads).isEmpty();
            }
            Service service = new TopicWithSchema(topic, AvroFormat.of().registry(registry, "avro-value"));
            assertThat(service.test(Given.SECRETS))
                    .endsWith("1 partition. The registry's subject avro-value has the schema 2.");
            assertThat(Messages.spelled(service.findColumns(Given.SECRETS))).isEqualTo("note: string?, n: long");
            assertThatThrownBy(() -> topic.findColumns(Given.SECRETS))
                    .hasMessageContaining("Choose the format avro or protobuf");
        }
    }

    @Test
    void jsonIsReadBehindARegistrysPrefixOrAByteOrderMark() throws Exception {
        KafkaTopic topic = topic("prefixed", 1, "\0\0\0\0\7{\"n\":1}", "\uFEFF{\"n\":2}", "{\"n\":3}");
        Format json = JsonFormat.of(fields("n: long"));
        try (Reading reading = Reading.of(new KafkaSource(topic, "prefixed", StartPosition.Edge.BEGINNING, json))) {
            assertThat(reading.untilCaughtUp(3).values()).containsExactly(1L, 2L, 3L);
        }
        assertThat(Messages.spelled(topic.findColumns(Given.SECRETS))).isEqualTo("n: long");
    }

    @Test
    void theKeyHeadersTimeAndPartitionThatAreWrittenAreReadAsFields() throws Exception {
        KafkaTopic topic = topic("parts", 2);
        Instant time = Instant.parse("2024-03-31T01:02:03.004Z");
        Bytes binary = Bytes.of(new byte[] {0, -1});
        String names = "text k trace raw t p";
        write(
                new KafkaSink(topic, new TextFormat())
                        .key("k")
                        .header("trace-id", "trace")
                        .header("raw", "raw")
                        .timestamp("t")
                        .partition("p"),
                row(names, "a", new BigDecimal("1.50"), 7L, binary, time, 1L),
                row(names, "b", binary, null, null, time, 1L),
                row(names, "c", null, null, null, time, 1L));
        MessageMetadata metadata = new MessageMetadata()
                .key(Field.of("k", "string?"))
                .header(Field.of("trace", "long?"), "trace-id")
                .headers(Field.of("all", "list<record<name: string, value: bytes?>>"))
                .timestamp(Field.of("t", "timestamp"))
                .partition(Field.of("p", "long"))
                .offset(Field.of("o", "long"));

        try (Reading reading =
                Reading.of(new KafkaSource(topic, "parts", StartPosition.Edge.BEGINNING, new TextFormat(), metadata))) {
            List<Row> headers = List.of(
                    row("name value", "trace-id", Bytes.of(new byte[] {'7'})), row("name value", "raw", binary));
            assertThat(rows(reading.untilCaughtUp(2)))
                    .containsExactly(
                            List.of("a", "1.5", 7L, headers, time, 1L, 0L),
                            Arrays.asList("c", null, null, List.of(), time, 1L, 2L));
            assertThat(reading.bads)
                    .singleElement()
                    .extracting(Source.Bad::reason)
                    .asString()
                    .startsWith("k: it starts with a zero byte");
        }
    }

    @Test
    void aKeyIsReadByItsOwnSchema() throws Exception {
        KafkaTopic topic = topic("keyed", 1);
        try (RegistryServer server = new RegistryServer()) {
            server.register("keyed-key", "AVRO", "\"long\"");
            send(List.of(new ProducerRecord<>("keyed", Messages.hex("00 00000001 0e"), new byte[] {'a'})));
            Format key = AvroFormat.of(fields("value: long")).registry(new SchemaRegistry(server.url()), "");
            MessageMetadata metadata = new MessageMetadata().keyBySchema(Field.of("id", "long"), key);
            try (Reading reading = Reading.of(
                    new KafkaSource(topic, "keyed", StartPosition.Edge.BEGINNING, new TextFormat(), metadata))) {
                assertThat(rows(reading.untilCaughtUp(1))).containsExactly(List.of("a", 7L));
            }
        }
    }

    @Test
    void aStatedStartWinsOverTheGroupUntilTheGroupHasMovedOnFromIt() throws Exception {
        KafkaTopic topic = topic("started", 2);
        Instant first = Instant.now().minusSeconds(60).truncatedTo(ChronoUnit.SECONDS);
        send(IntStream.range(0, 6)
                .mapToObj(n -> new ProducerRecord<byte[], byte[]>(
                        "started", n % 2, first.plusSeconds(n).toEpochMilli(), null, new byte[] {(byte) ('0' + n)}))
                .toList());
        Function<StartPosition, Source> from = start -> new KafkaSource(topic, "started", start, new TextFormat());
        Source atTime = from.apply(new StartPosition.Time(first.plusSeconds(2).plusNanos(1)));

        try (Reading reading = Reading.of(atTime)) {
            assertThat(reading.untilCaughtUp(3).values()).containsExactlyInAnyOrder("3", "4", "5");
            reading.commit(reading.saved());
            Await.until(() -> assertThat(broker.committed("started")).isEqualTo(6));
        }
        assertThat(readAll(atTime, Source.Start.CLEAN)).isEmpty();
        assertThat(readAll(atTime, new Source.Start(Map.of(), true))).containsExactlyInAnyOrder("3", "4", "5");
        assertThat(readAll(from.apply(new StartPosition.Offsets("2")), Source.Start.CLEAN))
                .containsExactlyInAnyOrder("4", "5");
        assertThat(readAll(from.apply(new StartPosition.Offsets("1: 3")), Source.Start.CLEAN))
                .containsExactly("0", "2", "4");
        assertThat(readAll(from.apply(StartPosition.Time.of("2200-01-01T00:00:00+01:00")), Source.Start.CLEAN))
                .isEmpty();
        try (Reading reading = Reading.of(from.apply(new StartPosition.Offsets("4")))) {
            assertThat(reading.until(() -> !reading.outages.isEmpty()).outages)
                    .containsExactly("The source is to start at offset 4 of started-0, which ends at 3");
        }
    }

    private static List<Object> readAll(Source source, Source.Start start) throws Exception {
        try (Reading reading = Reading.of(source, start)) {
            return reading.untilCaughtUp(0).values();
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
    void theSinkSaysThatKafkaIsAway() throws Exception {
        KafkaTopic topic = topic("outage", 1).setting("max.block.ms", "500");
        broker.stop();
        try {
            assertThatThrownBy(() -> write(new KafkaSink(topic, new TextFormat()), row("text", "lost")))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("does not answer");
        } finally {
            broker.start();
        }
    }
}
