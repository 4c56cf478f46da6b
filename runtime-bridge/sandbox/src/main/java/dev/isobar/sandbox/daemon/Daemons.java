package dev.isobar.sandbox.daemon;

import dev.isobar.api.AtomicFile;
import dev.isobar.sandbox.access.SandboxKey;
import dev.isobar.sandbox.access.ZooKeeperLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.storm.daemon.drpc.DRPC;
import org.apache.storm.daemon.drpc.DRPCThrift;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.daemon.supervisor.StandaloneSupervisor;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.generated.DistributedRPC;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.utils.ConfigUtils;
import org.apache.storm.utils.Utils;

/** ZooKeeper, Nimbus and the Supervisors. Storm's own launchers would open their ports on every interface. */
final class Daemons {
    private static final Duration DRPC_TIMEOUT = Duration.ofSeconds(60);

    private final SandboxLayout layout;
    private final SandboxKey secret;
    private final int nimbusPort;
    private int supervisors;

    private Daemons(SandboxLayout layout, SandboxKey secret, int nimbusPort) {
        this.layout = layout;
        this.secret = secret;
        this.nimbusPort = nimbusPort;
    }

    /** Starts ZooKeeper and Nimbus, and returns once Nimbus leads. */
    static Daemons start(SandboxLayout layout, SandboxTimings timings) throws Exception {
        SandboxKey secret = SandboxKey.read(layout.secret());
        ZooKeeperLogin.install(secret);
        int zooKeeperPort = EmbeddedZooKeeper.start(layout.state().resolve("zookeeper"));
        ThriftPort port = ThriftPort.bind(0);
        // Storm's classes read storm.yaml as they load, so none may be used before this line.
        StormSettings.write(layout, timings, zooKeeperPort, port.number());
        Utils.setupDefaultUncaughtExceptionHandler();
        MissingBlobs.tolerate();

        Nimbus nimbus =
                new Nimbus(ConfigUtils.readStormConfig(), new Nimbus.StandaloneINimbus(), new StormMetricsRegistry());
        nimbus.launchServer();
        port.serve(new org.apache.storm.generated.Nimbus.Processor<>(nimbus), secret);
        if (!nimbus.awaitLeadership(1, TimeUnit.MINUTES)) {
            throw new TimeoutException("Nimbus did not become the leader within a minute");
        }
        return new Daemons(layout, secret, port.number());
    }

    int nimbusPort() {
        return nimbusPort;
    }

    /** Workers that start after this find the server in their storm.yaml. */
    void startDrpc() throws IOException {
        if (Files.exists(layout.drpcPort())) {
            return;
        }
        ThriftPort calls = ThriftPort.bind(0);
        ThriftPort invocations = ThriftPort.bind(0);
        DRPCThrift drpc = new DRPCThrift(new DRPC(new StormMetricsRegistry(), null, DRPC_TIMEOUT.toMillis()));
        calls.serve(new DistributedRPC.Processor<>(drpc), secret);
        invocations.serve(new DistributedRPCInvocations.Processor<>(drpc), secret);
        StormSettings.addDrpc(layout, calls.number(), invocations.number());
        AtomicFile.write(layout.drpcPort(), String.valueOf(calls.number()));
    }

    /** Returns once Nimbus can see the Supervisor, whose launch writes its first heartbeat. */
    void addSupervisor() throws Exception {
        supervisors++;
        String id = "supervisor-" + supervisors;
        SupervisorPorts ports = SupervisorPorts.claim();
        Map<String, Object> config = ConfigUtils.readStormConfig();
        config.putAll(StormSettings.ofSupervisor(layout.state().resolve(id), ports));
        StandaloneSupervisor identity = new StandaloneSupervisor() {
            @Override
            public String generateSupervisorId() {
                return id;
            }
        };
        Supervisor supervisor = new Supervisor(config, null, identity, new StormMetricsRegistry());
        supervisor.launch();
        OrderlyKills service = new OrderlyKills(supervisor.getSupervisorThriftInterface());
        ports.thrift().serve(new org.apache.storm.generated.Supervisor.Processor<>(service), secret);
    }
}
