package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Task;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.service.ConsumerGroups;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Redis;
import dev.isobar.components.testing.RegistryServer;
import dev.isobar.components.testing.TokenServer;
import dev.isobar.components.testing.WebServer;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipInputStream;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The connectors in real workers, against real services. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConnectorsOnStormTest {
    @AutoClose
    private final Workflows workflows = new Workflows(
            Home.ofThisUser(), new ProjectSecrets(new MemoryKeychain(), name -> Given.PASSWORD), Map.of());

    @AutoClose
    private Postgres postgres;

    @AutoClose
    private KafkaBroker kafka;

    @TempDir
    Path project;

    private SandboxRun run;

    @BeforeAll
    void startServices() throws Exception {
        postgres = new Postgres();
        kafka = new KafkaBroker();
    }

    @AfterEach
    void stop() throws Exception {
        if (run != null) {
            workflows.runner().stop(run);
        }
    }

    private void start(String yaml) throws Exception {
        String sql = "database: '%s', user: isobar, password: '${secret:p}'".formatted(postgres.url());
        String broker = "servers: '%s', tls: true, ca: '%s', login: PLAIN, user: isobar, password: '${secret:p}'"
                .formatted(kafka.secureServers(), kafka.certificate());
        Path file = Files.writeString(
                project.resolve("connected.topology.yaml"),
                yaml.replace("POSTGRES", sql).replace("KAFKA", broker));
        run = workflows.runner().run(TopologyFile.read(file).topology(), Bindings.defaults(project), progress -> {});
    }

    private ComponentReading component(String id) throws ClusterException {
        return run.cluster().read(run.topology().id()).component(id).orElseThrow();
    }

    private long number(String sql) throws SQLException {
        return Long.parseLong(postgres.query(sql).get(0));
    }

    @Test
    void recordsPassThroughEveryServiceAndItsOutageAndTheSecretShowsNowhere() throws Exception {
        kafka.createTopic("clicks", 1);
        postgres.query("create table campaigns (id int, name text); insert into campaigns values (7, 'spring');"
                + "create table clicks (n int check (n <> 2), ad text, id int, name text)");
        Path log = Files.writeString(project.resolve("clicks.log"), "{\"n\":1,\"ad\":\"a\"}\n{\"n\":2,\"ad\":\"a\"}\n");
        List<String> posted = new CopyOnWriteArrayList<>();
        try (Redis redis = new Redis();
                Redis ads = new Redis();
                WebServer hook = new WebServer(exchange -> {
                    posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                    WebServer.answer(exchange, 200);
                })) {
            ads.client().set("ad:a", "7");
            start("""
                    isobar: 1
                    config: {topology.workers: 2, topology.message.timeout.secs: 8, topology.tick.tuple.freq.secs: 1}
                    components:
                      log: {type: log-tail, properties: {path: clicks.log, format: json, FIELDS}}
                      toKafka: {type: kafka-sink, inputs: [{from: log}], properties: {KAFKA, topic: clicks}}
                      topic: {type: kafka-source, properties: {KAFKA, topic: clicks, group: g, FIELDS}}
                      toRedis: {type: redis-sink, inputs: [{from: topic}], properties: {REDIS, key: clicks, as: stream}}
                      stream: {type: redis-stream, properties: {REDIS, stream: clicks, group: g, FIELDS}}
                      ad:
                        type: redis-lookup
                        tasks: 1
                        inputs: [{from: stream}]
                        properties: {url: '%s', password: '${secret:p}', key: 'ad:{ad}', cache-time: 0s, fields: [{name: id, type: long}]}
                      campaign:
                        type: sql-lookup
                        inputs: [{from: ad}]
                        properties: {POSTGRES, table: campaigns, key: [{field: id}], fields: [{name: name, type: string}]}
                      table: {type: sql-sink, inputs: [{from: campaign}], properties: {POSTGRES, table: clicks}}
                      refused: {type: csv-sink, inputs: [{from: table, stream: errors}], properties: {path: refused.csv}}
                      embedded: {type: sql-sink, inputs: [{from: campaign}], properties: {table: clicks, key: [n]}}
                      hook: {type: webhook, inputs: [{from: campaign}], properties: {url: '%s', token: '${secret:p}'}}
                      broken:
                        type: sql-sink
                        inputs: [{from: log, stream: errors}]
                        properties: {database: '%s${secret:p}', user: isobar, password: '${secret:p}', table: t}
                    """.formatted(ads.url(), hook.url(), postgres.url())
                    .replace("FIELDS", "fields: [{name: n, type: long}, {name: ad, type: string}]")
                    .replace("REDIS", "url: '" + redis.url() + "', password: '${secret:p}'"));
            Await.until(() -> assertThat(posted).hasSize(2));

            ads.stop();
            Files.writeString(log, "{\"n\":3,\"ad\":\"a\"}\n", StandardOpenOption.APPEND);
            Await.until(() -> assertThat(component("ad").errors()).isNotEmpty());
            Thread.sleep(13_000);
            ads.start();

            Await.until(() -> assertThat(component("stream").counts().acked()).hasValue(3));
            assertThat(component("stream").counts().failed()).hasValue(0);
            assertThat(component("ad").errors()).hasSize(1);
        }
        assertThat(posted).hasSize(3).contains("{\"n\":3,\"ad\":\"a\",\"id\":7,\"name\":\"spring\"}");
        assertThat(postgres.query("select n, name from clicks order by n")).containsExactly("1|spring", "3|spring");
        assertThat(project.resolve("refused.csv"))
                .content()
                .contains("\"table\",\"clicks/", "violates check constraint");
        assertThat(kafka.committed("g")).as("production's offsets").isZero();
        assertThat(component("broken").errors())
                .singleElement()
                .extracting(ReportedError::stackTrace)
                .asString()
                .contains("${secret:p}");
        assertNothingHolds("pl4nted");
    }

    @Test
    @Tag("long")
    void aWorkerLogsInToKafkaByOAuthAndTheSecretShowsNowhere() throws Exception {
        try (TokenServer tokens = new TokenServer();
                KafkaBroker broker = tokens.broker()) {
            broker.createTopic("numbers", 1);
            Files.writeString(project.resolve("in.csv"), "n\n1\n");
            start("""
                    isobar: 1
                    components:
                      in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                      out:
                        type: kafka-sink
                        inputs: [{from: in}]
                        properties: {servers: '%s', topic: numbers, tls: true, ca: '%s', login: OAUTHBEARER,
                          token-url: '%s', user: isobar, password: '${secret:p}', scope: kafka}
                    """.formatted(broker.secureServers(), broker.certificate(), tokens.tokenUrl()));

            Await.until(() -> assertThat(component("in").counts().acked()).hasValue(1));
            assertThat(broker.committedMessages("numbers")).containsExactly("{\"n\":1}");
            assertNothingHolds("pl4nted");
        }
    }

    @Test
    @Tag("long")
    void anAvroFilePassesThroughAvroAndProtobufTopicsAndKeepsItsValues() throws Exception {
        kafka.createTopic("as-avro", 1);
        kafka.createTopic("as-protobuf", 1);
        org.apache.avro.Schema schema = new org.apache.avro.Schema.Parser().parse("""
                {"type": "record", "name": "Order", "fields": [{"name": "id", "type": "long"},
                  {"name": "total", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}}]}""");
        Files.writeString(project.resolve("order.avsc"), schema.toString());
        try (DataFileWriter<Object> file = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            file.setCodec(CodecFactory.bzip2Codec())
                    .create(schema, project.resolve("orders.avro").toFile());
            file.append(new GenericRecordBuilder(schema)
                    .set("id", 7L)
                    .set("total", ByteBuffer.wrap(new byte[] {110}))
                    .build());
        }
        try (RegistryServer registry = new RegistryServer().requiring("key", Given.PASSWORD)) {
            start("""
                    isobar: 1
                    components:
                      file: {type: file-source, properties: {path: orders.avro, format: avro, FIELDS}}
                      toAvro:
                        type: kafka-sink
                        inputs: [{from: file}]
                        properties: {KAFKA, topic: as-avro, format: avro, schema: order.avsc, REGISTRY, key: id, headers: [{field: total}]}
                      avro:
                        type: kafka-source
                        properties: {KAFKA, topic: as-avro, group: a, format: avro, REGISTRY, FIELDS, start: offset, start-offset: '0',
                          metadata: [{field: key}, {field: sum, from: header, header: total, type: decimal}, {field: at, from: offset}]}
                      toProtobuf: {type: kafka-sink, inputs: [{from: avro}], properties: {KAFKA, topic: as-protobuf, format: protobuf, REGISTRY}}
                      protobuf:
                        type: kafka-source
                        properties: {KAFKA, topic: as-protobuf, group: p, format: protobuf, REGISTRY, start: time, start-time: '2024-01-01T00:00:00Z',
                          fields: [{name: total, type: decimal}, {name: key, type: string}, {name: sum, type: decimal}, {name: at, type: long}]}
                      out: {type: file-sink, inputs: [{from: protobuf}], properties: {path: out.jsonl}}
                    """.replace("FIELDS", "fields: [{name: id, type: long}, {name: total, type: decimal}]").replace(
                    "REGISTRY",
                    "registry: '%s', registry-user: key, registry-password: '${secret:p}'".formatted(registry.url())));

            Await.until(() -> assertThat(project.resolve("out.jsonl"))
                    .hasContent("{\"total\":1.10,\"key\":\"7\",\"sum\":1.10,\"at\":0}"));
            CheckedTopology checked = workflows
                    .builder()
                    .verify(
                            TopologyFile.read(project.resolve("connected.topology.yaml"))
                                    .topology(),
                            Bindings.defaults(project),
                            WorkerLocation.HERE);
            assertThat(workflows.connections().test(checked, "toAvro"))
                    .contains("order.avsc is valid", "as-avro-value has the schema 1");
            assertThat(workflows.connections().proposeFields(checked, "protobuf"))
                    .hasToString("id: long, total: decimal?, key: string?, sum: decimal?, at: long");
        }
        assertNothingHolds("pl4nted");
    }

    /** The jars, the topology's config and the logs, but not ZooKeeper's data, in which Storm keeps credentials. */
    private void assertNothingHolds(String secret) throws IOException {
        List<String> searched = new ArrayList<>();
        try (Stream<Path> files = Files.walk(run.workerLogs().getParent().getParent())) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().matches(".*(zookeeper|heartbeats|localstate).*"))
                    .toList()) {
                searched.add(file.getFileName().toString());
                assertThat(text(file)).as(file.toString()).doesNotContain(secret);
            }
        }
        assertThat(searched).contains("stormjar.jar", "stormconf.ser", "stormcode.ser", "worker.log", "daemon.log");
    }

    private static String text(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            ByteArrayOutputStream content = new ByteArrayOutputStream();
            if (file.toString().endsWith(".ser")) {
                new GZIPInputStream(in).transferTo(content);
            } else if (file.toString().endsWith(".jar")) {
                ZipInputStream jar = new ZipInputStream(in);
                while (jar.getNextEntry() != null) {
                    jar.transferTo(content);
                }
            } else {
                in.transferTo(content);
            }
            return content.toString(StandardCharsets.ISO_8859_1);
        }
    }

    @Test
    @Tag("long")
    void noRecordIsLostWhenAWorkerIsKilledAndPostgresCrashes() throws Exception {
        kafka.createTopic("events", 4);
        List<String> events = IntStream.range(0, 100_000)
                .mapToObj(id -> "{\"id\":" + id + ",\"kind\":" + id % 10 + "}")
                .toList();
        // In parts, so that records are still to come at each fault however fast the machine is.
        kafka.send("events", events.subList(0, 50_000));
        start("""
                isobar: 1
                components:
                  in:
                    type: kafka-source
                    executors: 2
                    properties: {KAFKA, topic: events, group: g, fields: [{name: id, type: long}, {name: kind, type: long}]}
                  records: {type: sql-sink, inputs: [{from: in}], properties: {POSTGRES, table: records, key: [id]}}
                  count: {type: count, executors: 2, inputs: [{from: in, grouping: fields, fields: [kind]}], properties: {key: [kind]}}
                  totals: {type: sql-sink, inputs: [{from: count}], properties: {POSTGRES, table: totals, key: [kind]}}
                """);

        Await.until(() -> assertThat(number("select count(*) from records")).isGreaterThan(10_000));
        worker().destroyForcibly();
        long atKill = number("select count(*) from records");
        kafka.send("events", events.subList(50_000, 80_000));

        Await.until(() -> assertThat(number("select count(*) from records")).isGreaterThan(atKill + 10_000));
        postgres.stop();
        kafka.send("events", events.subList(80_000, 100_000));
        Await.until(() -> assertThat(component("records").errors()).isNotEmpty());
        postgres.start();

        String group = ConsumerGroups.of("g", new Task(run.topology().id(), "in", 0, 1, Given.SECRETS));
        Await.until(() -> assertThat(kafka.committed(group)).isEqualTo(events.size()));
        assertThat(postgres.query("select count(*), min(id), max(id) from records"))
                .containsExactly("100000|0|99999");
        assertThat(postgres.query("select count from totals")).hasSize(10).containsOnly("10000");
        assertThat(component("records").errors()).hasSize(1);
    }

    /** The daemon's child whose command line has this run's id. */
    private ProcessHandle worker() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> process.info()
                        .commandLine()
                        .orElse("")
                        .contains("-Dstorm.id=" + run.topology().id()))
                .findFirst()
                .orElseThrow();
    }
}
