package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Kdc;
import dev.isobar.sandbox.live.KerberosNimbus;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A real KDC, a real Nimbus that demands Kerberos, and Storm UI's recorded answers behind SPNEGO. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KerberosCommandsTest {
    private Kdc kdc;
    private KerberosNimbus nimbus;
    private ReplayServer ui;
    private SpnegoGate gate;
    private Path ann;
    private Path bob;
    private Path cache;
    private Path folder;
    private CommandResult.User user;

    @BeforeAll
    void startServers(@TempDir Path shared) throws Exception {
        kdc = new Kdc();
        ann = kdc.add("ann");
        bob = kdc.add("bob");
        cache = shared.resolve("tickets");
        nimbus = new KerberosNimbus(shared.resolve("nimbus"), kdc.config(), kdc.add("nimbus/127.0.0.1"), cache);
        ui = ReplayServer.running();
        gate = new SpnegoGate(kdc.add("HTTP/127.0.0.1"), ui);
    }

    @BeforeEach
    void newUser(@TempDir Path own) throws Exception {
        folder = own;
        user = new CommandResult.User(new Home(folder.resolve("home")));
        Files.deleteIfExists(cache);
    }

    @AfterAll
    void stopServers() throws Exception {
        for (AutoCloseable server : new AutoCloseable[] {gate, ui, nimbus, kdc}) {
            if (server != null) {
                server.close();
            }
        }
    }

    private CommandResult run(List<?> start, Object... more) {
        return user.isobar(Stream.concat(start.stream(), Stream.of(more)).toArray());
    }

    private void addProfile(String name, Object... options) {
        CommandResult added = run(
                List.of(
                        "cluster",
                        "add",
                        name,
                        "--ui=" + gate.address(),
                        "--ui-auth=kerberos",
                        "--nimbus=" + nimbus.address(),
                        "--nimbus-auth=kerberos"),
                options);
        assertThat(added.status()).as(added.err()).isZero();
    }

    private String test(Object... changes) {
        CommandResult edited = run(List.of("cluster", "edit", "prod"), changes);
        assertThat(edited.status()).as(edited.err()).isZero();
        return user.isobar("cluster", "test", "prod").out();
    }

    private Cluster connect(String profile) throws Exception {
        Clusters clusters = Clusters.of(new Home(folder.resolve("home")), user, Map.of());
        return clusters.connect(clusters.profiles().load(profile));
    }

    @Test
    void anImportedStormYamlSubmitsWithATicketAndOnlyTheOwnerUploadsAFreshOne() throws Exception {
        Path project = Files.writeString(folder.resolve("numbers.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: generator, properties: {fields: [{name: n, kind: sequence}]}}
                  out: {type: log-sink, inputs: [{from: in}]}
                """);
        assertThat(user.isobar("cluster", "import", "prod", nimbus.stormYaml(), "--ui=")
                        .err())
                .contains("gives your Kerberos ticket");

        CommandResult refused = user.isobar("submit", project, "--cluster=prod");
        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("There is no Kerberos ticket in " + cache, "kinit");

        kdc.kinit(cache, "ann", ann, "-F");
        assertThat(user.isobar("cluster", "test", "prod").out()).contains("FAILED  kerberos", "kinit -f");

        kdc.kinit(cache, "ann", ann);
        CommandResult submitted = user.isobar("submit", project, "--cluster=prod");
        assertThat(submitted.out()).as(submitted.err()).startsWith("Submitted numbers-1-");
        Cluster cluster = connect("prod");
        assertThat(cluster.read(cluster.find("numbers").id()).config().get("topology.submitter.user"))
                .hasValue("ann");
        List<String> upload = List.of("upload-credentials", "numbers", "--cluster=prod", "--yes");
        assertThat(run(upload).out()).startsWith("Uploaded fresh credentials from AutoTGT.");

        kdc.kinit(cache, "bob", bob);
        assertThat(run(upload).err())
                .contains("knows you as bob@ISOBAR.TEST, but its ACL refuses", "uploadNewCredentials");
        assertThatThrownBy(() -> cluster.kill(cluster.find("numbers"), Duration.ZERO))
                .hasMessageContainingAll("bob@", "killTopology");
    }

    @Test
    void twoProfilesReadThroughSpnegoAsTheirOwnUsersAndFollowKinit() throws Exception {
        addProfile("mine", "--ticket-cache", cache);
        addProfile("robot", "--principal=bob", "--keytab", bob);
        Cluster mine = connect("mine");
        Cluster robot = connect("robot");
        assertThatThrownBy(mine::topologies).hasMessageStartingWith("There is no Kerberos ticket");

        kdc.kinit(cache, "ann", ann);
        gate.admitted.clear();
        for (Cluster cluster : List.of(mine, robot, mine, robot)) {
            assertThat(cluster.topologies())
                    .singleElement()
                    .matches(topology -> topology.name().equals("trends"));
        }
        assertThat(gate.admitted)
                .map(request -> request.replaceFirst("@.*", ""))
                .containsExactly("ann", "bob", "ann", "bob");

        Files.delete(cache);
        assertThatThrownBy(mine::topologies).hasMessageStartingWith("There is no Kerberos ticket");
        assertThat(robot.read(Recordings.TRENDS).components()).hasSize(5);
    }

    @Test
    void aLogViewerGetsATicketOnlyOnceTheProfileNamesIt() throws Exception {
        // The recordings call the log viewer's host localhost.
        kdc.add("HTTP/localhost");
        addProfile("prod", "--principal=ann", "--keytab", ann);
        connect("prod").logs().list(Recordings.TRENDS);
        assertThat(logViewerHeaders()).containsExactly(Optional.empty());

        user.isobar("cluster", "edit", "prod", "--log-host=localhost");
        connect("prod").logs().list(Recordings.TRENDS);
        assertThat(logViewerHeaders())
                .singleElement()
                .matches(header -> header.orElse("").startsWith("Negotiate "));

        user.isobar("cluster", "edit", "prod", "--map-host=localhost=" + gate.address());
        assertThat(connect("prod").logs().list(Recordings.TRENDS)).hasSize(1);
        assertThat(gate.admitted).contains("ann@ISOBAR.TEST /api/v1/listLogs");
    }

    private List<Optional<String>> logViewerHeaders() {
        return ui.takeRequests().stream()
                .filter(request -> request.path().contains("listLogs"))
                .map(ReplayServer.Request::authorization)
                .toList();
    }

    @Test
    void aProfileWithoutKerberosIsToldThatBothServersWantIt() {
        addProfile("prod");

        assertThat(test("--ui-auth=none", "--nimbus-auth=none").lines())
                .hasSize(2)
                .allMatch(line -> line.startsWith("FAILED") && line.contains("Kerberos"));
    }

    @Test
    void theTestTellsNoTicketFromAnExpiredOneAndFromSomeoneElses() throws Exception {
        addProfile("prod", "--nimbus-service=nimbus", "--ticket-cache", cache);
        assertThat(test().lines()).singleElement().asString().contains("FAILED  kerberos: There is no Kerberos ticket");

        kdc.kinit(cache, "ann", ann, "-l", "2s");
        Instant expiry = Instant.now().plusSeconds(3);
        Await.until(() -> assertThat(Instant.now()).isAfter(expiry));
        assertThat(test()).contains("The Kerberos ticket of ann@ISOBAR.TEST in " + cache + " expired at");

        kdc.kinit(cache, "bob", bob);
        assertThat(test("--principal=ann")).contains("Wrong principal: the Kerberos ticket is for bob@ISOBAR.TEST");
        assertThat(test("--principal=bob"))
                .contains("ok      kerberos: Signed in as bob@ISOBAR.TEST", "ok      storm-ui", "ok      nimbus");

        Files.writeString(cache, "\5\4 is how a cache starts");
        assertThat(test()).contains("There is no Kerberos ticket");
    }

    @Test
    void theTestSaysWhichPrincipalOrKeyIsWrong() throws Exception {
        addProfile("prod", "--principal=ann", "--keytab", ann);
        assertThat(test()).contains("Wrong principal: the KDC does not know the service storm/127.0.0.1");
        kdc.add("other/nimbus.test");
        assertThat(test("--nimbus-service=other/nimbus.test"))
                .contains("rejected the ticket of ann@ISOBAR.TEST for other/nimbus.test");

        assertThat(test("--principal=bob")).contains("Wrong principal: the keytab", "no key for bob@ISOBAR.TEST");
        assertThat(test("--keytab", folder.resolve("none"))).contains("Cannot read the keytab", "no such file");

        Path stale = kdc.add("carl");
        kdc.changeKey("carl");
        assertThat(test("--principal=carl", "--keytab", stale)).contains("get a new keytab");
        kdc.remove("carl");
        assertThat(test()).contains("Wrong principal: the KDC does not know carl");
    }

    @Test
    void theTestTellsARefusalByTheAclFromARejectedTicket() throws Exception {
        addProfile("prod", "--nimbus-service=nimbus", "--principal=eve", "--keytab", kdc.add("eve"));
        assertThat(test().lines().skip(1))
                .hasSize(2)
                .allMatch(line -> line.contains("knows you as eve@ISOBAR.TEST, but its ACL refuses this"));

        try (SpnegoGate withAnotherKey = new SpnegoGate(bob, ui)) {
            assertThat(test("--ui=" + withAnotherKey.address(), "--principal=ann", "--keytab", ann))
                    .contains("rejected the ticket of ann@ISOBAR.TEST (403)")
                    .doesNotContain("ACL");
        }
    }

    @Test
    void theTestNamesClockSkewAndAKdcThatIsDown() throws Exception {
        kdc.kinit(cache, "ann", ann);
        addProfile("prod", "--nimbus-service=nimbus", "--ticket-cache", cache);
        try {
            for (String offset : List.of("+1h", "-1h")) {
                kdc.shiftClock(offset);
                assertThat(test("--ticket-cache", cache).lines().skip(1))
                        .hasSize(2)
                        .allMatch(line -> line.contains("Clock skew"));
                assertThat(test("--principal=ann", "--keytab", ann)).contains("FAILED  kerberos: Clock skew");
            }
            kdc.stop();
            assertThat(test()).contains("The KDC of ann cannot be reached");
        } finally {
            kdc.shiftClock("+0");
        }
    }
}
