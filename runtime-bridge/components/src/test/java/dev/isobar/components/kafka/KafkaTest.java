package dev.isobar.components.kafka;

import static dev.isobar.components.testing.Given.row;
import static dev.isobar.components.testing.Given.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Origin;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import java.io.IOException;
import java.util.List;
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
                        new KafkaSink(topic, "word", ""),
                        row("word n", "é", 1L),
                        row("word n", "x".repeat(2_000_000), 2L),
                        row("word n", "b", 3L)))
                .extracting(Sink.Refusal::row)
                .containsExactly(1);
        assertThat(topic.findColumns(Given.SECRETS))
                .containsExactly(new FoundColumn("word", Type.STRING, false), new FoundColumn("n", Type.LONG, false));

        broker.send("secure", List.of("not JSON"));
        Format decoder = JsonFormat.of(Field.of("word", Type.STRING));
        try (Source.Records records =
                new KafkaSource(topic, "secure", true, decoder).open(Given.TASK, Source.Start.CLEAN)) {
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
    void theSinkSaysThatKafkaIsAway() throws Exception {
        KafkaTopic topic = topic("outage", 1).setting("max.block.ms", "500");
        broker.stop();
        try {
            assertThatThrownBy(() -> write(new KafkaSink(topic, "", "text"), row("text", "lost")))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("does not answer");
        } finally {
            broker.start();
        }
    }
}
