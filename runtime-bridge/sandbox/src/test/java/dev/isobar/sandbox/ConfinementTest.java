package dev.isobar.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.sandbox.access.Handshake;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.sandbox.access.SandboxKey;
import dev.isobar.sandbox.access.ZooKeeperLogin;
import dev.isobar.sandbox.daemon.SandboxLayout;
import dev.isobar.sandbox.testing.Await;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.security.auth.login.Configuration;
import org.apache.storm.Config;
import org.apache.storm.generated.LogConfig;
import org.apache.storm.generated.LogLevel;
import org.apache.storm.generated.LogLevelAction;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.messaging.netty.BackPressureStatus;
import org.apache.storm.security.auth.SimpleTransportPlugin;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.shade.org.apache.zookeeper.KeeperException;
import org.apache.storm.shade.org.apache.zookeeper.ZooKeeper;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.SupervisorClient;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A sandbox with two workers serves its owner and nobody else. Every connection here goes to that sandbox. */
@EnabledOnOs(OS.LINUX)
class ConfinementTest {
    @TempDir
    static Path temp;

    private static final Set<InetSocketAddress> everListened = ConcurrentHashMap.newKeySet();
    private static Sandbox sandbox;
    private static Submitted topology;
    private static SandboxKey secret;
    private static Path otherSecretFile;

    @BeforeAll
    static void start() throws Exception {
        ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
        try {
            Future<?> sampling =
                    sampler.scheduleWithFixedDelay(ConfinementTest::sampleListeners, 0, 20, TimeUnit.MILLISECONDS);
            sandbox = Sandbox.start(temp.resolve("sandbox"));
            assertThat(Proc.listeners(processes()))
                    .as("ZooKeeper, Nimbus and the Supervisor")
                    .hasSize(3);
            sandbox.startDrpc();
            sandbox.startDrpc();
            topology = Submitted.to(
                    sandbox,
                    "confined",
                    // A configuration copied from a cluster may well name Storm's own transports.
                    Map.of(
                            Config.TOPOLOGY_WORKERS,
                            2,
                            Config.STORM_MESSAGING_TRANSPORT,
                            "org.apache.storm.messaging.netty.Context",
                            Config.STORM_MESSAGING_NETTY_AUTHENTICATION,
                            true,
                            Config.STORM_THRIFT_TRANSPORT_PLUGIN,
                            SimpleTransportPlugin.class.getName()),
                    Parts.numbersInto(100, new Parts.Sink(), 2));
            topology.awaitAcked(100);
            assertThat(sampling).isNotDone();
        } finally {
            sampler.shutdown();
        }
        secret = SandboxKey.read(sandbox.clientConfig());
        otherSecretFile = temp.resolve("other-secret");
        SandboxKey.create(otherSecretFile);
    }

    @AfterAll
    static void close() {
        sandbox.close();
    }

    @Test
    void onlyTheExpectedPortsEverListenAndAllOnLoopback() throws Exception {
        List<Integer> expected = new ArrayList<>(guardedPorts());
        expected.add(zooKeeperPort());
        assertThat(Proc.listeners(processes()))
                .containsExactlyInAnyOrderElementsOf(
                        expected.stream().map(Loopback::port).toList());
        assertThat(everListened)
                .hasSizeGreaterThanOrEqualTo(expected.size())
                .allMatch(address -> address.getAddress().isLoopbackAddress());
    }

    @Test
    void nimbusAndTheSupervisorRefuseStormsOwnTransport() throws Exception {
        Map<String, Object> owner = Utils.merge(Utils.readDefaultConfig(), sandbox.clientConfig());
        Map<String, Object> stranger = new HashMap<>(owner);
        stranger.put(Config.STORM_THRIFT_TRANSPORT_PLUGIN, SimpleTransportPlugin.class.getName());

        try (NimbusClient client =
                NimbusClient.Builder.withConf(stranger).buildWithNimbusHostPort(Loopback.HOST, nimbusPort())) {
            assertThatThrownBy(() -> client.getClient().beginFileUpload()).isInstanceOf(TTransportException.class);
        }
        try (SupervisorClient refused = supervisor(stranger);
                SupervisorClient served = supervisor(owner)) {
            assertThatThrownBy(() -> refused.getIface().getLocalAssignmentForStorm(topology.id()))
                    .isInstanceOf(TTransportException.class);
            assertThat(served.getIface()
                            .getLocalAssignmentForStorm(topology.id())
                            .get_executor_node_port())
                    .isNotEmpty();
        }
    }

    @Test
    void daemonsAndWorkersHangUpOnAWrongProof() throws Exception {
        for (int port : guardedPorts()) {
            try (Socket socket = connect(port)) {
                Handshake stranger = Handshake.ofClient(SandboxKey.read(otherSecretFile), port);
                socket.getOutputStream().write(stranger.opening());
                byte[] challenge = socket.getInputStream().readNBytes(stranger.awaitedBytes());
                assertThatThrownBy(() -> stranger.answer(challenge)).hasMessageContaining("does not hold");
                socket.getOutputStream().write(new byte[32]);
                assertHungUp(socket);
            }
        }
    }

    @Test
    void aWorkerTakesNoTupleBeforeTheHandshake() throws Exception {
        byte[] messageForTask1 = {0, 1, 0, 0, 0, 4, 1, 2, 3, 4};
        for (int port : topology.ports()) {
            try (Socket stranger = connect(port);
                    Socket peer = connect(port)) {
                stranger.getOutputStream().write(messageForTask1);
                assertHungUp(stranger);

                Handshake.ofClient(secret, port).complete(peer);
                assertThat(new DataInputStream(peer.getInputStream()).readShort())
                        .isEqualTo(BackPressureStatus.IDENTIFIER);
            }
        }
        assertThat(topology.executed()).isLessThanOrEqualTo(100);
        assertThat(topology.logs()).doesNotContain("The worker ended");
    }

    @Test
    void zooKeeperServesOnlyTheRightPassword() throws Exception {
        Configuration before = Configuration.getConfiguration();
        try {
            assertThatThrownBy(ConfinementTest::listZooKeeper).isInstanceOf(KeeperException.class);
            ZooKeeperLogin.install(SandboxKey.read(otherSecretFile));
            assertThatThrownBy(ConfinementTest::listZooKeeper).isInstanceOf(KeeperException.class);
            ZooKeeperLogin.install(secret);
            assertThat(listZooKeeper()).contains("assignments");
        } finally {
            Configuration.setConfiguration(before);
        }
    }

    @Test
    void secretsAreInOneFileThatOnlyTheOwnerCanReach() throws Exception {
        LogLevel debug = new LogLevel(LogLevelAction.UPDATE);
        debug.set_target_log_level("DEBUG");
        debug.set_reset_log_level_timeout_secs(60);
        LogConfig everything = new LogConfig();
        everything.put_to_named_logger_level("ROOT", debug);
        Submitted.ask(sandbox, nimbus -> {
            nimbus.setLogConfig(topology.id(), everything);
            return null;
        });
        Await.until("a connection at debug level", () -> topology.logs().contains("Thrift client connecting"));

        Path secretFile = Path.of((String) sandbox.clientConfig().get(SandboxKey.FILE_SETTING));
        String[] secrets = {Files.readString(secretFile), secret.zooKeeperPassword()};
        assertThat(processes())
                .hasSize(3)
                .allSatisfy(process -> assertThat(Proc.read(process, "cmdline") + Proc.read(process, "environ"))
                        .contains("dev.isobar.sandbox")
                        .doesNotContain(secrets));
        assertThat(sandbox.clientConfig().toString()).doesNotContain(secrets);
        String config =
                Submitted.ask(sandbox, nimbus -> nimbus.getNimbusConf() + nimbus.getTopologyConf(topology.id()));
        assertThat(config).doesNotContain(secrets);

        Path root = sandbox.workerLogs().getParent();
        assertThat(topology.logs() + Files.readString(root.resolve("daemon.log"), ISO_8859_1))
                .doesNotContain(secrets);
        assertThat(secretFile).startsWith(root);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(root)))
                .isEqualTo("rwx------");
    }

    private static void sampleListeners() {
        try {
            everListened.addAll(
                    Proc.listeners(ProcessHandle.current().descendants().toList()));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<ProcessHandle> processes() {
        return Stream.concat(Stream.of(sandbox.daemon()), sandbox.daemon().descendants())
                .toList();
    }

    private static List<Integer> guardedPorts() throws Exception {
        Path settings =
                new SandboxLayout(sandbox.workerLogs().getParent()).conf().resolve("storm.yaml");
        Map<String, Object> config = Utils.findAndReadConfigFile(settings.toString());
        Stream<Integer> daemons =
                Stream.of(nimbusPort(), supervisorPort(), (Integer) config.get(Config.DRPC_PORT), (Integer)
                        config.get(Config.DRPC_INVOCATIONS_PORT));
        return Stream.concat(daemons, topology.ports().stream()).toList();
    }

    private static int nimbusPort() {
        return (Integer) sandbox.clientConfig().get(Config.NIMBUS_THRIFT_PORT);
    }

    /** Storm gives it to each worker as the third argument from the end. */
    private static int supervisorPort() {
        String[] arguments = Proc.read(sandbox.daemon().children().findFirst().orElseThrow(), "cmdline")
                .split("\0", 0);
        return Integer.parseInt(arguments[arguments.length - 3]);
    }

    private static int zooKeeperPort() throws Exception {
        Map<?, ?> config = (Map<?, ?>) JSONValue.parse(Submitted.ask(sandbox, Nimbus.Iface::getNimbusConf));
        return ((Number) config.get(Config.STORM_ZOOKEEPER_PORT)).intValue();
    }

    private static List<String> listZooKeeper() throws Exception {
        try (ZooKeeper client = new ZooKeeper(Loopback.HOST + ":" + zooKeeperPort(), 30_000, event -> {})) {
            return client.getChildren("/storm", false);
        }
    }

    private static SupervisorClient supervisor(Map<String, Object> config) throws TTransportException {
        return SupervisorClient.Builder.withConf(config)
                .withHostName(Loopback.HOST)
                .withPort(supervisorPort())
                .build();
    }

    private static Socket connect(int port) throws IOException {
        Socket socket = new Socket();
        socket.connect(Loopback.port(port));
        // Under the handshake's own time-out, so that only a refusal ends the connection.
        socket.setSoTimeout(20_000);
        return socket;
    }

    private static void assertHungUp(Socket socket) throws IOException {
        try {
            assertThat(socket.getInputStream().read()).isEqualTo(-1);
        } catch (SocketException reset) {
            assertThat(reset).hasMessageContaining("reset");
        }
    }
}
