package dev.isobar.components.kafka;

import static dev.isobar.components.testing.Given.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.TokenServer;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaOAuthTest {
    @AutoClose
    private TokenServer tokens;

    @AutoClose
    private KafkaBroker broker;

    @BeforeAll
    void start() throws Exception {
        tokens = new TokenServer();
        broker = tokens.broker();
        broker.createTopic("words", 1);
    }

    private KafkaTopic topic() {
        return new KafkaTopic(broker.secureServers(), "words")
                .overTls()
                .trusting(InputFile.onDisk(broker.certificate().toString()));
    }

    @Test
    void theSinkAndTheSourceLogInWithATokenThatNoOtherCardCanBorrow() throws Exception {
        KafkaTopic topic = topic().oauth(tokens.tokenUrl(), "isobar", Given.SECRET, "kafka");
        Format format = JsonFormat.of(Field.of("word", Type.STRING));
        try (Sink.Writer writer = new KafkaSink(topic, format).open(Given.TASK);
                Source.Records records = new KafkaSource(topic, "group", StartPosition.Edge.BEGINNING, format)
                        .open(Given.TASK, Source.Start.CLEAN)) {
            assertThat(writer.write(List.of(row("word", "rain")))).isEmpty();
            assertThat(Await.values(records, 1)).containsExactly("rain");

            assertThatThrownBy(() -> topic().oauth(tokens.tokenUrl(), "isobar", "wrong", "kafka")
                            .test(Given.SECRETS))
                    .hasMessageContaining(tokens.tokenUrl() + " gives none to the client isobar");
        }
    }

    @Test
    void aTokenThatTheBrokerRefusesIsReported() {
        assertThatThrownBy(() -> topic().oauth(tokens.tokenUrl(), "isobar", Given.SECRET, "")
                        .test(Given.SECRETS))
                .hasMessageContaining("invalid_token");
    }

    @Test
    void kafkasOwnSettingsWorkToo() throws Exception {
        String oauth = "org.apache.kafka.common.security.oauthbearer.";
        KafkaTopic topic = topic().setting("security.protocol", "SASL_SSL")
                .setting("sasl.mechanism", "OAUTHBEARER")
                .setting("sasl.jaas.config", oauth + "OAuthBearerLoginModule required;")
                .setting("sasl.login.callback.handler.class", oauth + "OAuthBearerLoginCallbackHandler")
                .setting("sasl.oauthbearer.token.endpoint.url", tokens.tokenUrl() + "?of=settings")
                .setting("sasl.oauthbearer.client.credentials.client.id", "isobar")
                .setting("sasl.oauthbearer.client.credentials.client.secret", Given.SECRET)
                .setting("sasl.oauthbearer.scope", "kafka");

        assertThat(topic.test(Given.SECRETS)).startsWith("Connected to Kafka.");
    }
}
