package dev.isobar.components.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.StringReader;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.tools.StorageTool;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;

/** A Kafka broker in this JVM, on loopback. One port is plain; the other asks for TLS and {@link Given#PASSWORD}. */
public final class KafkaBroker implements AutoCloseable {
    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            controller.quorum.voters=1@127.0.0.1:%3$s
            controller.listener.names=CONTROLLER
            listeners=PLAINTEXT://127.0.0.1:%1$s,SASL_SSL://127.0.0.1:%2$s,CONTROLLER://127.0.0.1:%3$s
            listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT
            sasl.enabled.mechanisms=PLAIN
            ssl.keystore.type=PKCS12
            ssl.keystore.password=changeit
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            transaction.state.log.replication.factor=1
            transaction.state.log.min.isr=1
            transaction.state.log.num.partitions=1
            auto.create.topics.enable=false
            log.cleaner.dedupe.buffer.size=2000000
            """;

    private final Path folder = Files.createTempDirectory("isobar-kafka");
    private final int plainPort = Programs.freePort();
    private final int securePort = Programs.freePort();
    private final Properties settings = new Properties();
    private final Admin admin;
    private KafkaRaftServer server;

    public KafkaBroker() throws Exception {
        this(Map.of());
    }

    public KafkaBroker(Map<String, String> otherSettings) throws Exception {
        keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=broker", "-ext", "san=ip:127.0.0.1");
        keytool("-exportcert", "-rfc", "-file", certificate().toString());
        settings.load(new StringReader(SETTINGS.formatted(plainPort, securePort, Programs.freePort())));
        settings.putAll(otherSettings);
        settings.put("log.dirs", folder.resolve("data").toString());
        settings.put("ssl.keystore.location", folder.resolve("keys.p12").toString());
        settings.put(
                "listener.name.sasl_ssl.plain.sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required user_isobar='"
                        + Given.PASSWORD.replace("\\", "\\\\") + "';");
        Path file = folder.resolve("server.properties");
        try (OutputStream out = Files.newOutputStream(file)) {
            settings.store(out, null);
        }
        StorageTool.execute(
                new String[] {"format", "--cluster-id=" + Uuid.randomUuid(), "-c", file.toString()}, System.out);
        start();
        admin = Admin.create(Map.of("bootstrap.servers", servers()));
    }

    /** Its secure port asks for TLS and Kerberos. */
    public static KafkaBroker withKerberos(Kdc kdc) throws Exception {
        // Kafka's client takes the host in the broker's principal from a reverse lookup.
        String principal =
                "kafka/" + InetAddress.getByAddress(new byte[] {127, 0, 0, 1}).getHostName();
        String login = "com.sun.security.auth.module.Krb5LoginModule required refreshKrb5Config=true useKeyTab=true "
                + "storeKey=true keyTab=\"%s\" principal=\"%s@%s\";"
                        .formatted(kdc.add(principal), principal, Kdc.REALM);
        return new KafkaBroker(Map.of(
                "sasl.enabled.mechanisms", "GSSAPI",
                "sasl.kerberos.service.name", "kafka",
                "listener.name.sasl_ssl.gssapi.sasl.jaas.config", login));
    }

    private void keytool(String... arguments) throws Exception {
        Stream<String> start = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-keystore",
                "keys.p12",
                "-storepass",
                "changeit",
                "-alias",
                "broker");
        Programs.run(folder, Stream.concat(start, Stream.of(arguments)).toList());
    }

    public void start() {
        server = new KafkaRaftServer(KafkaConfig.fromProps(settings), Time.SYSTEM);
        server.startup();
    }

    public void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    public String servers() {
        return "127.0.0.1:" + plainPort;
    }

    public Admin admin() {
        return admin;
    }

    public String secureServers() {
        return "127.0.0.1:" + securePort;
    }

    public Path certificate() {
        return folder.resolve("ca.pem");
    }

    public void createTopic(String name, int partitions) throws Exception {
        createTopic(name, partitions, Map.of());
    }

    public void createTopic(String name, int partitions, Map<String, String> topicSettings) throws Exception {
        admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1).configs(topicSettings)))
                .all()
                .get();
        Await.until(() -> admin.describeTopics(List.of(name)).allTopicNames().get());
    }

    /** To each partition in turn, compressed, so that whoever reads them needs a native library. */
    public void send(String topic, List<String> messages) {
        try (KafkaProducer<String, String> producer = new KafkaProducer<>(
                Map.of(
                        "bootstrap.servers",
                        servers(),
                        "compression.type",
                        "zstd",
                        "max.in.flight.requests.per.connection",
                        1),
                new StringSerializer(),
                new StringSerializer())) {
            int partitions = producer.partitionsFor(topic).size();
            List<Future<?>> sent = new ArrayList<>();
            for (int i = 0; i < messages.size(); i++) {
                sent.add(producer.send(new ProducerRecord<>(topic, i % partitions, null, messages.get(i))));
            }
            producer.flush();
            assertThat(sent).allSatisfy(answer -> assertThat(answer).succeedsWithin(Duration.ZERO));
        }
    }

    /** All that a reader of committed messages gets from a topic that no transaction is writing to. */
    public List<String> committedMessages(String topic) {
        try (KafkaConsumer<String, String> consumer = new KafkaConsumer<>(
                Map.of("bootstrap.servers", servers(), "isolation.level", "read_committed"),
                new StringDeserializer(),
                new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<String> messages = new ArrayList<>();
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(message -> messages.add(message.value()));
            }
            return messages;
        }
    }

    /** The sum of a group's offsets. */
    public long committed(String group) throws Exception {
        return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    @Override
    public void close() throws IOException {
        admin.close(Duration.ZERO);
        stop();
        PathUtils.deleteDirectory(folder);
    }
}
