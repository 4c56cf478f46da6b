package dev.isobar.components.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.file.InputFile;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.schema.RegistryPrefix;
import dev.isobar.components.service.Service;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/** A topic, and how to reach its cluster. Secrets go only into settings that Kafka logs as hidden. */
public final class KafkaTopic implements Service {
    private static final long serialVersionUID = 1;
    private static final int TIMEOUT_MILLIS = 15_000;
    private static final int FETCH_WAIT_MILLIS = 100;
    private static final int SAMPLES = 200;
    private static final Duration SAMPLING = Duration.ofSeconds(10);

    private final String servers;
    private final String name;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private boolean tls;
    private @Nullable InputFile authority;
    private @Nullable KafkaLogin login;

    public KafkaTopic(String servers, String name) {
        this.servers = servers;
        this.name = name;
    }

    public KafkaTopic overTls() {
        tls = true;
        return this;
    }

    /** Trusts the certificates in this PEM file, in place of Java's. */
    public KafkaTopic trusting(InputFile certificates) {
        authority = certificates;
        return this;
    }

    /** By SASL's PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512. */
    public KafkaTopic login(String saslMechanism, String userName, String secret) {
        login = new KafkaLogin.Password(saslMechanism, userName, secret);
        return this;
    }

    /** By GSSAPI. With an empty keytab it uses a ticket, and the principal may be empty too. */
    public KafkaTopic kerberos(String principal, String keytab) {
        login = new KafkaLogin.Gssapi(principal, keytab);
        return this;
    }

    /** By OAUTHBEARER. The scope may be empty. */
    public KafkaTopic oauth(String tokenUrl, String clientId, String secret, String scope) {
        login = new KafkaLogin.OAuth(tokenUrl, clientId, secret, scope);
        return this;
    }

    /** Any other setting of Kafka's client. */
    public KafkaTopic setting(String key, String value) {
        settings.put(key, value);
        return this;
    }

    /**
     * The spout config from which Storm UI runs its own Kafka client to show a group's lag. That client has no credentials
     * or certificates, and a config is public, so there is none for a topic that needs them.
     */
    Map<String, String> stormUiLagConfig(String group) {
        boolean secured = login != null
                || authority != null
                || settings.keySet().stream().anyMatch(key -> key.matches("(ssl|sasl|security)\\..*"));
        return secured
                ? Map.of()
                : Map.of(
                        "config.topics",
                        name,
                        "config.groupid",
                        group,
                        "config.bootstrap.servers",
                        servers,
                        "config.security.protocol",
                        tls ? "SSL" : "PLAINTEXT");
    }

    String name() {
        return name;
    }

    /**
     * A consumer without auto-commit. With a group it fails on an offset that is out of range; without a group it cannot
     * commit.
     */
    KafkaConsumer<byte[], byte[]> consumer(Secrets secrets, Optional<String> group) throws IOException {
        return consumer(config(secrets), group);
    }

    /** A consumer in no group, which gets only committed messages whatever the settings say. */
    KafkaConsumer<byte[], byte[]> committedReader(Secrets secrets) throws IOException {
        Map<String, Object> config = config(secrets);
        config.remove(ConsumerConfig.ISOLATION_LEVEL_CONFIG);
        return consumer(config, Optional.empty());
    }

    private static KafkaConsumer<byte[], byte[]> consumer(Map<String, Object> config, Optional<String> group) {
        config.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        config.putIfAbsent(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        // A long fetch for quiet partitions would delay the next fetch, for a partition that has just been resumed.
        config.putIfAbsent(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, FETCH_WAIT_MILLIS);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, group.isPresent() ? "none" : "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.compute(ConsumerConfig.GROUP_ID_CONFIG, (key, own) -> group.orElse(null));
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    /** The prefix of each task's transactional id. It comes from the user's setting, so that ACLs can name it. */
    String transactionalIdPrefix() {
        return settings.getOrDefault(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "isobar") + "-";
    }

    KafkaProducer<byte[], byte[]> producer(Secrets secrets, Optional<String> transactionalId) throws IOException {
        Map<String, Object> config = config(secrets);
        config.compute(ProducerConfig.TRANSACTIONAL_ID_CONFIG, (key, own) -> transactionalId.orElse(null));
        if (transactionalId.isPresent()) {
            config.put(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
            // A transaction often waits for the previous one to finish, which takes far less than the default backoff.
            config.putIfAbsent(ProducerConfig.RETRY_BACKOFF_MS_CONFIG, 10);
        }
        config.putIfAbsent(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT_MILLIS);
        config.putIfAbsent(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        config.putIfAbsent(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, 2 * TIMEOUT_MILLIS);
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
    }

    TopicAdmin admin(Secrets secrets) throws IOException {
        Map<String, Object> config = config(secrets);
        config.putIfAbsent(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        // Unlike a consumer, the admin client refuses a request timeout above its API timeout.
        config.put(
                CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG,
                config.get(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG));
        return new TopicAdmin(Admin.create(config), name);
    }

    private Map<String, Object> config(Secrets secrets) throws IOException {
        Map<String, Object> config = new HashMap<>();
        config.put(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, servers);
        config.put(
                CommonClientConfigs.SECURITY_PROTOCOL_CONFIG,
                (login == null ? "" : "SASL_") + (tls ? "SSL" : "PLAINTEXT"));
        if (authority != null) {
            try (InputStream pem = authority.open()) {
                config.put(SslConfigs.SSL_TRUSTSTORE_TYPE_CONFIG, "PEM");
                config.put(SslConfigs.SSL_TRUSTSTORE_CERTIFICATES_CONFIG, new String(pem.readAllBytes(), UTF_8));
            }
        }
        if (login != null) {
            config.putAll(login.settings(secrets));
        }
        settings.forEach((key, value) -> config.put(key, secrets.reveal(value)));
        OAuthAllowList.add(config);
        return config;
    }

    List<TopicPartition> partitions(KafkaConsumer<?, ?> consumer) throws IOException {
        List<TopicPartition> partitions = consumer.partitionsFor(name).stream()
                .map(partition -> new TopicPartition(name, partition.partition()))
                .toList();
        if (partitions.isEmpty()) {
            throw missing();
        }
        return partitions;
    }

    IOException missing() {
        return new IOException("Kafka at " + servers + " has no topic " + name);
    }

    IOException failure(Throwable cause) {
        boolean notLoggedIn =
                Stream.iterate(cause, Objects::nonNull, Throwable::getCause).anyMatch(LoginException.class::isInstance);
        if (notLoggedIn && login instanceof KafkaLogin.Gssapi kerberos) {
            return failure(kerberos.advice(), cause);
        }
        if (notLoggedIn && login instanceof KafkaLogin.OAuth oauth) {
            return failure(
                    "needs a token, and %s gives none to the client %s".formatted(oauth.tokenUrl(), oauth.clientId()),
                    cause);
        }
        // Kafka's client takes a ticket that it cannot get for a passing fault, and tries again in silence.
        if (login instanceof KafkaLogin.Gssapi && cause instanceof TimeoutException) {
            return failure(
                    "does not answer, or Kerberos gives no ticket for it. Check the address and TLS, that the ticket has not expired, and that the KDC knows the brokers by their host names",
                    cause);
        }
        return cause instanceof TimeoutException
                ? failure("does not answer. Check the address, TLS and the login", cause)
                : Service.failure("Kafka at " + servers + ", topic " + name, cause);
    }

    IOException failure(String predicate, Throwable cause) {
        return Service.failure("Kafka at " + servers + " " + predicate, cause);
    }

    @Override
    public String test(Secrets secrets) throws IOException {
        try (KafkaConsumer<?, ?> consumer = consumer(secrets, Optional.empty())) {
            int count = partitions(consumer).size();
            return "Connected to Kafka. The topic " + name + " has " + count
                    + (count == 1 ? " partition." : " partitions.");
        } catch (KafkaException e) {
            throw failure(e);
        }
    }

    @Override
    public List<FoundColumn> findColumns(Secrets secrets) throws IOException {
        List<byte[]> messages = latestMessages(secrets);
        try {
            return JsonFormat.findColumns(messages.stream()
                    .map(message -> new String(RecordDecoder.json(message), UTF_8))
                    .toList());
        } catch (IOException e) {
            throw messages.stream().anyMatch(RegistryPrefix::isOn)
                    ? new IOException(
                            "The messages have a registry's prefix, and are not JSON. Choose the format avro or protobuf, and set the schema registry",
                            e)
                    : e;
        }
    }

    /** The values of the last messages in each partition. */
    List<byte[]> latestMessages(Secrets secrets) throws IOException {
        List<byte[]> messages = new ArrayList<>();
        try (KafkaConsumer<byte[], byte[]> consumer = consumer(secrets, Optional.empty())) {
            List<TopicPartition> partitions = partitions(consumer);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            consumer.assign(partitions);
            // An offset that retention has removed is reset to the earliest.
            ends.forEach((partition, end) ->
                    consumer.seek(partition, Math.max(0, end - SAMPLES / partitions.size() - 2)));
            long deadline = System.nanoTime() + SAMPLING.toNanos();
            while (System.nanoTime() - deadline < 0
                    && ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(200))) {
                    Optional.ofNullable(record.value()).ifPresent(messages::add);
                }
            }
        } catch (KafkaException e) {
            throw failure(e);
        }
        return messages;
    }
}
