package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Kdc;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Programs;
import dev.isobar.components.testing.Redis;
import dev.isobar.components.testing.WebServer;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.args.ClientType;
import redis.clients.jedis.params.ClientKillParams;

/** Credentials that change under a topology that runs on real Storm. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class UploadCredentialsTest {
    private static final String WITH_PLUGINS = """
            package shop;
            import java.nio.file.*;
            import java.util.*;
            import javax.security.auth.Subject;
            import org.apache.storm.*;
            import org.apache.storm.security.auth.*;
            import org.apache.storm.security.auth.kerberos.AutoTGT;
            import org.apache.storm.topology.*;
            public class Carried {
                public static class Token implements IAutoCredentials {
                    private Map<String, Object> config;
                    public void prepare(Map<String, Object> config) { this.config = config; }
                    public void populateCredentials(Map<String, String> credentials) {
                        try { credentials.put("token", Files.readString(Path.of(config.get("shop.folder") + "/token"))); }
                        catch (java.io.IOException e) { throw new RuntimeException(e); }
                    }
                    public void populateSubject(Subject subject, Map<String, String> credentials) {}
                    public void updateSubject(Subject subject, Map<String, String> credentials) {}
                }
                public static class Listener extends org.apache.storm.topology.base.BaseRichSpout implements ICredentialsListener {
                    String folder;
                    public void setCredentials(Map<String, String> given) {
                        try { Files.writeString(Path.of(folder, "seen"), given.get("token") + " " + AutoTGT.getTGT(given).getClient()); }
                        catch (java.io.IOException e) { throw new RuntimeException(e); }
                    }
                    public void open(Map<String, Object> c, org.apache.storm.task.TopologyContext t, org.apache.storm.spout.SpoutOutputCollector out) {}
                    public void nextTuple() {}
                    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
                }
                public static void main(String[] args) throws Exception {
                    Listener listener = new Listener();
                    listener.folder = args[0];
                    TopologyBuilder builder = new TopologyBuilder();
                    builder.setSpout("listener", listener);
                    Config config = new Config();
                    config.put("shop.folder", args[0]);
                    if (args.length > 1) config.put(Config.TOPOLOGY_AUTO_CREDENTIALS, List.of(AutoTGT.class.getName(), Token.class.getName()));
                    StormSubmitter.submitTopology("carried", config, builder.createTopology());
                }
            }
            """;

    private Sandbox storm;
    private FrontDoor nimbus;
    private Path folder;
    private CommandResult.User user;

    @BeforeAll
    void startStorm(@TempDir Path shared) throws Exception {
        storm = Sandbox.start(shared);
        nimbus = FrontDoor.digest(storm, shared, "ops", "pa55");
    }

    @BeforeEach
    void newUser(@TempDir Path own) {
        folder = own;
        user = new CommandResult.User(new Home(folder.resolve("home")));
        user.isobar("cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops");
        user.environment.put("ISOBAR_PROD_NIMBUS_SECRET", "pa55");
    }

    @AfterEach
    void killTopologies() throws Exception {
        for (TopologySummary topology : storm.cluster().topologies()) {
            storm.cluster().kill(topology, Duration.ZERO);
        }
    }

    @AfterAll
    void stopStorm() throws IOException {
        nimbus.close();
        storm.close();
    }

    private CommandResult onProd(String command, Object... args) {
        return user.isobar(Stream.concat(Stream.of(command, "--cluster=prod"), Stream.of(args))
                .toArray());
    }

    private void succeeds(CommandResult result) {
        assertThat(result.status()).as(result.err()).isZero();
    }

    private void setSecret(String name, String value) {
        succeeds(user.typing(value).isobar("secret", "set", name, "--cluster=prod"));
    }

    private static int send(String method, int port, String token, int n) throws Exception {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port))
                                .header("Authorization", "Bearer " + token)
                                .method(method, HttpRequest.BodyPublishers.ofString("{\"n\": " + n + "}"))
                                .build(),
                        HttpResponse.BodyHandlers.discarding())
                .statusCode();
    }

    /** What would change if the topology's worker started again. */
    private String workerProcess(String topology) throws Exception {
        return Files.readString(workerFile(topology, "worker.pid"));
    }

    private Path workerFile(String topology, String name) throws Exception {
        try (Stream<Path> files = Files.walk(
                storm.workerLogs().resolve(storm.cluster().find(topology).id()))) {
            return files.filter(file -> file.endsWith(name)).findFirst().orElseThrow();
        }
    }

    @Test
    void rotatedPasswordsReachTheSameWorkersSinksLookupStoreAndSource() throws Exception {
        AtomicReference<String> hookToken = new AtomicReference<>("first-token");
        int port = Programs.freePort();
        try (Postgres postgres = new Postgres();
                Redis redis = new Redis();
                WebServer hook = new WebServer(exchange -> WebServer.answer(
                        exchange,
                        ("Bearer " + hookToken)
                                        .equals(exchange.getRequestHeaders().getFirst("Authorization"))
                                ? 204
                                : 401))) {
            postgres.query("create role shop superuser login password 'first-password'");
            postgres.query("create table names as select 1::bigint n, 'one' as name union select 2, 'two'");
            Path project = Files.writeString(
                    folder.resolve("shop.topology.yaml"), """
                    isobar: 1
                    components:
                      in: {type: http-source, properties: {port: %d, token: '${secret:token}', timeout: 2m, fields: [{name: n, type: long}]}}
                      named:
                        type: sql-lookup
                        inputs: [{from: in}]
                        properties: {POSTGRES, table: names, key: [{field: n}], fields: [{name: name, type: string}]}
                      table: {type: sql-sink, inputs: [{from: named}], properties: {POSTGRES, table: orders, key: [n]}}
                      stream: {type: redis-sink, inputs: [{from: named}], properties: {url: '%s', password: '${secret:redis}', key: orders, as: stream}}
                      hook: {type: webhook, inputs: [{from: named}], properties: {url: '%s', token: '${secret:token}'}}
                    """.formatted(port, redis.url(), hook.url()).replace(
                            "POSTGRES", "database: '" + postgres.url() + "', user: shop, password: '${secret:db}'"));
            succeeds(user.isobar("cluster", "edit", "prod", "--state-url", postgres.url(), "--state-user=shop"));
            user.environment.put("ISOBAR_PROD_STATE_STORE_SECRET", "first-password");
            setSecret("db", "first-password");
            setSecret("redis", Given.PASSWORD);
            setSecret("token", "first-token");
            succeeds(onProd("submit", project));
            Await.until(() -> assertThat(send("POST", port, "first-token", 1)).isBetween(200, 299));
            String worker = workerProcess("shop");

            postgres.query("alter role shop password 'second-password'");
            postgres.query("select pg_terminate_backend(pid) from pg_stat_activity where usename = 'shop'");
            redis.client().configSet("requirepass", "second-password");
            redis.client().clientKill(ClientKillParams.clientKillParams().type(ClientType.NORMAL));
            hookToken.set("second-token");
            user.environment.put("ISOBAR_PROD_STATE_STORE_SECRET", "second-password");
            setSecret("db", "second-password");
            setSecret("redis", "second-password");
            setSecret("token", "second-token");

            assertThat(onProd("upload-credentials", "shop", "--secret=dbb").err())
                    .contains("has no secret dbb. It has: db, isobar-state-store, redis, token.");
            assertThat(onProd("upload-credentials", "shop").err()).contains("Nothing was changed");
            assertThat(onProd("upload-credentials", "shop", "--secret=token", "--yes")
                            .out())
                    .startsWith("Uploaded the secret token.");
            Await.until(() -> assertThat(send("PUT", port, "first-token", 1)).isEqualTo(401));
            succeeds(onProd("upload-credentials", "shop", "--yes"));

            // The source answers only once every sink has written the record.
            Await.until(() -> assertThat(send("POST", port, "second-token", 2)).isBetween(200, 299));
            assertThat(postgres.query("select name from orders order by n")).containsExactly("one", "two");
            assertThat(redis.client().xrange("orders", "-", "+").toString()).contains("two");
            assertThat(workerProcess("shop")).isEqualTo(worker);
            assertNoLogHolds("first-password", "second-password", "second-token");
        }
    }

    private void assertNoLogHolds(String... secrets) throws IOException {
        try (Stream<Path> files = Files.walk(storm.workerLogs())) {
            assertThat(files.filter(file -> file.endsWith("worker.log")))
                    .isNotEmpty()
                    .allSatisfy(log -> assertThat(log).content().doesNotContain(secrets));
        }
    }

    @Test
    void aJarsPluginsAndTheProfilesTicketReachItsCodeAndAreRenewed() throws Exception {
        Path jar = Jars.of(folder.resolve("carried.jar"), WITH_PLUGINS);
        Path cache = folder.resolve("tickets");
        Files.writeString(folder.resolve("token"), "first");
        try (Kdc kdc = new Kdc()) {
            succeeds(user.isobar("cluster", "edit", "prod", "--ticket-cache", cache, "--auto-credentials=shop.Absent"));
            assertThat(onProd("submit", "--jar", jar, "--main=shop.Carried", "--", folder)
                            .err())
                    .contains("The plug-in shop.Absent of topology.auto-credentials is in neither");

            kdc.kinit(cache, "ann", kdc.add("ann"));
            succeeds(onProd("submit", "--jar", jar, "--main=shop.Carried", "--", folder, "own"));
            Await.until(() -> assertThat(folder.resolve("seen")).hasContent("first ann@ISOBAR.TEST"));

            Files.writeString(folder.resolve("token"), "second");
            succeeds(user.isobar("cluster", "edit", "prod", "--principal=bob", "--keytab", kdc.add("bob")));
            // As on another computer, which has no record of the submit.
            Files.move(folder.resolve("home/submits"), folder.resolve("elsewhere"));
            assertThat(onProd("upload-credentials", "carried", "--yes").err()).contains("came from the cluster");
            succeeds(user.isobar(
                    "cluster",
                    "edit",
                    "prod",
                    "--auto-credentials=" + KerberosLogin.AUTO_TGT,
                    "--auto-credentials=shop.Carried$Token"));
            succeeds(onProd("upload-credentials", "carried", "--auto-credentials", "--yes"));
            Await.until(() -> assertThat(folder.resolve("seen")).hasContent("second bob@ISOBAR.TEST"));
        }
    }

    @Test
    @Tag("long")
    @Timeout(900)
    void kafkaTakesAKeytabOrTheCarriedTicketAndOutlivesThatTicket() throws Exception {
        Path cache = folder.resolve("tickets");
        try (Kdc kdc = new Kdc();
                KafkaBroker kafka = KafkaBroker.withKerberos(kdc)) {
            kafka.createTopic("in", 1);
            kafka.createTopic("out", 1);
            Files.copy(kafka.certificate(), folder.resolve("ca.pem"));
            Path project = Files.writeString(
                    folder.resolve("relay.topology.yaml"), """
                    isobar: 1
                    config:
                      topology.auto-credentials: [org.apache.storm.security.auth.kerberos.AutoTGT]
                      topology.worker.childopts: '-Djava.security.krb5.conf=%s'
                    components:
                      in: {type: kafka-source, properties: {KAFKA, topic: in, group: g, fields: [{name: n, type: long}]}}
                      out: {type: kafka-sink, inputs: [{from: in}], properties: {KAFKA, topic: out, user: robot, keytab: '%s'}}
                    """.formatted(kdc.config(), kdc.add("robot")).replace(
                            "KAFKA", "servers: '" + kafka.secureServers() + "', tls: true, ca: ca.pem, login: GSSAPI"));
            succeeds(user.isobar(
                    "cluster",
                    "edit",
                    "prod",
                    "--ticket-cache",
                    cache,
                    "--state-url=file:" + Files.createDirectory(folder.resolve("state"))));
            Path ann = kdc.add("ann");
            kafka.send("in", List.of("{\"n\":1}"));
            kdc.kinit(cache, "ann", ann, "-l", "90s");
            Instant expiry = Instant.now().plusSeconds(91);
            succeeds(onProd("submit", project));
            Await.until(() -> assertThat(kafka.committedMessages("out")).containsExactly("{\"n\":1}"));
            String worker = workerProcess("relay");

            Await.until(() -> assertThat(Instant.now()).isAfter(expiry));
            kafka.stop();
            kafka.start();
            kafka.send("in", List.of("{\"n\":2}"));
            Await.until(() -> assertThat(workerFile("relay", "worker.log"))
                    .content()
                    .contains("that the ticket has not expired"));
            assertThat(kafka.committedMessages("out")).hasSize(1);

            kdc.kinit(cache, "ann", ann);
            succeeds(onProd("upload-credentials", "relay", "--yes"));
            Await.until(() -> assertThat(kafka.committedMessages("out")).containsExactly("{\"n\":1}", "{\"n\":2}"));
            assertThat(workerProcess("relay")).isEqualTo(worker);
        }
    }
}
