package dev.isobar.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt5.Mqtt5BlockingClient;
import com.hivemq.client.mqtt.mqtt5.message.publish.Mqtt5Publish;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Configuration;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.PublicApi;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.Type;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class MqttTest {
    private static final Secrets SECRETS = new Secrets(Map.of(Secrets.credentialKey("mqtt"), Mosquitto.PASSWORD));
    private static final Task PRODUCTION = new Task("orders-1-1", "in", 0, 1, SECRETS, false, Optional.empty());
    private static final Task TRIAL = new Task("orders-2-2", "in", 0, 1, SECRETS, true, Optional.empty());

    /** One field of text. What starts with the word bad cannot be read or written. */
    private record Words() implements Format {
        @Override
        public List<Field> fields() {
            return List.of(Field.of("text", Type.STRING));
        }

        @Override
        public Decoder decoder(Secrets secrets) {
            return message -> new ArrayList<>(List.of(checked(new String(message, UTF_8))));
        }

        @Override
        public Encoder encoder(Secrets secrets) {
            return row -> checked(row.get("text", String.class)).getBytes(UTF_8);
        }

        private static String checked(String word) throws BadValueException {
            if (word.startsWith("bad")) {
                throw new BadValueException("it is bad");
            }
            return word;
        }
    }

    /** An open source, and all that it has given. */
    private static final class Reading implements AutoCloseable {
        private final Source.Records records;
        private final List<Source.Item> items = new ArrayList<>();

        Reading(Configuration card, Task task, Source.Start start) throws Exception {
            records = new MqttSource(card).open(task, start);
        }

        void until(Predicate<Source.Item> wanted) throws Exception {
            for (Source.Item item; ; ) {
                item = records.next().orElseThrow();
                if (item instanceof Source.Idle) {
                    Thread.sleep(2);
                } else if (items.add(item) && wanted.test(item)) {
                    return;
                }
            }
        }

        Reading untilCaughtUp() throws Exception {
            until(item -> item instanceof Source.Splits declared
                    && declared.splits().get(0).caughtUp());
            return this;
        }

        /** The texts of all records so far, once this one has come. */
        List<Object> through(String last) throws Exception {
            until(item ->
                    item instanceof Source.Good good && good.values().get(0).equals(last));
            return all(Source.Good.class).stream()
                    .map(good -> good.values().get(0))
                    .toList();
        }

        <T> List<T> all(Class<T> kind) {
            return items.stream().filter(kind::isInstance).map(kind::cast).toList();
        }

        String split() {
            return all(Source.Splits.class).get(0).splits().get(0).name();
        }

        void commit(long position) {
            records.commit(split(), position);
        }

        @Override
        public void close() throws IOException {
            records.close();
        }
    }

    private Mosquitto broker;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        broker = new Mosquitto(folder);
    }

    @AfterEach
    void stop() throws Exception {
        if (broker != null) {
            broker.close();
        }
    }

    private Configuration card(String topic) {
        return new Configuration()
                .with("url", broker.url())
                .with("user", Mosquitto.USER)
                .with("password", "${secret:mqtt}")
                .with("topic", topic)
                .with("client-id", "orders")
                .with("session-expiry", Duration.ofDays(7))
                .with("topic-field", "topic")
                .with("subtopic", "")
                .with("retain", false)
                .withFormat(new Words());
    }

    private Reading read(String topic, Task task) throws Exception {
        return new Reading(card(topic), task, Source.Start.CLEAN);
    }

    private Mqtt5BlockingClient connect() throws IOException {
        Mqtt5BlockingClient client =
                new MqttBroker(card("")).client("test", SECRETS).toBlocking();
        client.connect();
        return client;
    }

    private void publish(String topic, String... texts) throws IOException {
        Mqtt5BlockingClient client = connect();
        for (String text : texts) {
            client.publishWith()
                    .topic(topic)
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .payload(text.getBytes(UTF_8))
                    .send();
        }
        client.disconnect();
    }

    private static String[] numbers(int from, int to) {
        return IntStream.range(from, to).mapToObj(String::valueOf).toArray(String[]::new);
    }

    @Test
    void theBrokerKeepsEachMessageUntilItsPositionIsCommitted() throws Exception {
        String firstSplit;
        try (Reading first = read("shop/+", PRODUCTION).untilCaughtUp()) {
            // More than the 20 that Mosquitto sends ahead unless it is asked for more.
            publish("shop/a", numbers(0, 100));
            assertThat(first.through("99")).containsExactly((Object[]) numbers(0, 100));
            first.commit(40);
            firstSplit = first.split();
        }
        publish("shop/b", "100");
        try (Reading second = read("shop/+", PRODUCTION)) {
            assertThat(second.through("100")).containsExactly((Object[]) numbers(40, 101));
            assertThat(second.split()).isNotEqualTo(firstSplit);
        }
    }

    @Test
    void aLongBacklogIsReadOnceAndInOrder() throws Exception {
        read("shop", PRODUCTION).untilCaughtUp().close();
        String[] backlog = numbers(0, 12_000);
        try (Sink.Writer writer = new MqttSink(card("shop")).open(PRODUCTION)) {
            assertThat(writer.write(
                            Stream.of(backlog).map(text -> row("oslo", text)).toList()))
                    .isEmpty();
        }
        try (Reading reading = read("shop", PRODUCTION)) {
            reading.through("10");
            reading.commit(1);
            assertThat(reading.through("11999")).isEqualTo(List.of(backlog));
        }
    }

    @Test
    void largeMessagesStayAtTheBrokerUntilThereIsRoom() throws Exception {
        int size = 1_000_000;
        long fitting = MessageBacklog.MAX_BYTES / size;
        String[] large = Stream.of(numbers(0, 100))
                .map(n -> n + " ".repeat(size - n.length()))
                .toArray(String[]::new);
        try (Reading reading = read("shop", PRODUCTION).untilCaughtUp()) {
            publish("shop", large);
            reading.through(large[(int) fitting]);
            // Long enough for the rest to come if they were read.
            Thread.sleep(500);
            Source.Item item = reading.records.next().orElseThrow();
            while (!(item instanceof Source.Idle)) {
                reading.items.add(item);
                item = reading.records.next().orElseThrow();
            }
            assertThat(reading.all(Source.Good.class).size()).isLessThan(90);

            reading.commit(fitting);

            assertThat(reading.through(large[99]).stream()
                            .map(text -> text.toString().strip()))
                    .containsExactly(numbers(0, 100));
            assertThat(reading.all(Source.Outage.class)).isEmpty();
        }
    }

    @Test
    void aRestartOfTheBrokerLosesNothingAndRepeatsOnlyWhatWasNotAcknowledged() throws Exception {
        try (Reading reading = read("shop", PRODUCTION).untilCaughtUp()) {
            publish("shop", "a", "b");
            reading.through("b");
            reading.commit(1);
        }
        try (Reading reading = read("shop", PRODUCTION)) {
            reading.through("b");
            broker.stop();
            reading.until(Source.Outage.class::isInstance);
            reading.commit(1);
            broker.start();
            publish("shop", "c");
            assertThat(reading.through("c")).containsExactly("b", "b", "c");
            assertThat(reading.all(Source.Good.class))
                    .map(Source.Good::position)
                    .containsExactly(0L, 1L, 2L);
            assertThat(reading.all(Source.Loss.class)).isEmpty();
        }
    }

    @Test
    void aBrokerThatForgetsTheSessionIsReportedAndSubscribedToAgain() throws Exception {
        try (Reading reading = read("shop", PRODUCTION).untilCaughtUp()) {
            broker.stop();
            broker.forgetSessions();
            broker.start();
            reading.until(Source.Loss.class::isInstance);
            reading.untilCaughtUp();
            publish("shop", "a");
            assertThat(reading.through("a")).containsExactly("a");
        }
    }

    @Test
    void aTrialRunTakesNeitherProductionsSessionNorItsShareOfMessages() throws Exception {
        String shared = "$share/workers/shop";
        read(shared, PRODUCTION).untilCaughtUp().close();
        publish("shop", "before");
        try (Reading trial = read(shared, TRIAL).untilCaughtUp()) {
            publish("shop", numbers(0, 4));
            assertThat(trial.through("3")).containsExactly((Object[]) numbers(0, 4));
            trial.commit(4);
        }
        try (Reading production = read(shared, PRODUCTION)) {
            assertThat(production.through("3")).containsExactly("before", "0", "1", "2", "3");
        }
    }

    @Test
    void aChangedTopicNoLongerGivesTheOldOnesMessages() throws Exception {
        read("old", PRODUCTION).untilCaughtUp().close();
        try (Reading reading = read("new", PRODUCTION).untilCaughtUp()) {
            publish("old", "a");
            publish("new", "b");
            assertThat(reading.through("b")).containsExactly("b");
        }
    }

    @Test
    void anUnreadableMessageIsRejectedWithItsTopicAndTheRestGoOn() throws Exception {
        try (Reading reading = read("#", PRODUCTION).untilCaughtUp()) {
            publish("shop/😀", "bad", "x".repeat(1_000_001), "good");
            reading.through("good");
            assertThat(reading.all(Source.Bad.class))
                    .map(bad -> bad.origin() + " " + bad.reason())
                    .containsExactly("shop/😀:1 it is bad", "shop/😀:2 it has more than 1,000,000 bytes");
            assertThat(reading.all(Source.Good.class).get(0).values()).containsExactly("good", "shop/😀");
        }
    }

    @Test
    void aRejectedBinaryMessageKeepsItsBytes() throws Exception {
        try (Reading reading = read("shop", PRODUCTION).untilCaughtUp()) {
            Mqtt5BlockingClient client = connect();
            client.publishWith()
                    .topic("shop")
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .payload(new byte[] {'b', 'a', 'd', -1})
                    .send();
            client.disconnect();
            reading.until(Source.Bad.class::isInstance);

            assertThat(reading.all(Source.Bad.class)).map(Source.Bad::text).containsExactly("base64:YmFk/w==");
        }
    }

    private static Row row(String city, String text) {
        return new Row(List.of("city", "text"), List.of(city, text));
    }

    @Test
    void theSinkPublishesInOrderAndRefusesOnlyTheRowsAtFault() throws Exception {
        Mqtt5BlockingClient subscriber = connect();
        List<Row> rows = new ArrayList<>(List.of(
                row("a/b", "x"),
                row("oslo", "bad"),
                row("oslo", "x".repeat(Mosquitto.MAX_PACKET_BYTES)),
                row("\uffff", "x")));
        Stream.of(numbers(0, 300)).forEach(number -> rows.add(row("oslo", number)));
        try (Mqtt5BlockingClient.Mqtt5Publishes got = subscriber.publishes(MqttGlobalPublishFilter.ALL);
                Sink.Writer writer = new MqttSink(card("alerts").with("subtopic", "city")).open(PRODUCTION)) {
            subscriber.subscribeWith().topicFilter("alerts/#").send();
            assertThat(writer.write(rows)).map(Sink.Refusal::row).containsExactly(0, 1, 2, 3);
            for (String number : numbers(0, 300)) {
                Mqtt5Publish message = got.receive();
                assertThat(message.getTopic() + " " + new String(message.getPayloadAsBytes(), UTF_8))
                        .isEqualTo("alerts/oslo " + number);
            }
        }
    }

    @Test
    void theSinkFailsWhatTheBrokerDidNotTake() throws Exception {
        try (Sink.Writer barred = new MqttSink(card("barred/x")).open(PRODUCTION);
                Sink.Writer writer = new MqttSink(card("alerts")).open(PRODUCTION)) {
            assertThatThrownBy(() -> barred.write(List.of(row("oslo", "x"))))
                    .isInstanceOf(IOException.class)
                    .hasMessageContaining("NOT_AUTHORIZED");
            broker.stop();
            assertThatThrownBy(() -> writer.write(List.of(row("oslo", "x")))).isInstanceOf(IOException.class);
        }
    }

    @Test
    void theConnectionCheckTellsAWrongPassword() throws Exception {
        MqttBroker check = new MqttBroker(card(""));
        assertThat(check.test(SECRETS)).isEqualTo("Connected to " + broker.url() + " with MQTT 5, as ada.");
        assertThatThrownBy(() -> check.test(new Secrets(Map.of(Secrets.credentialKey("mqtt"), "wrong"))))
                .hasMessage(broker.url() + ": Cannot connect: the broker answered NOT_AUTHORIZED");
    }

    @Test
    void itUsesOnlyThePublicApi() throws Exception {
        Set<String> used = new TreeSet<>();
        try (Stream<Path> files = Files.list(Path.of("target/classes/dev/isobar/mqtt"))) {
            for (Path file : files.toList()) {
                Pattern.compile("dev/isobar/(?!mqtt/)[\\w/]+")
                        .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                        .results()
                        .forEach(name -> used.add(name.group().replace('/', '.')));
            }
        }
        assertThat(used)
                .isNotEmpty()
                .allSatisfy(name -> assertThat(Class.forName(name)).hasAnnotation(PublicApi.class));
    }
}
