package dev.isobar.engine.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.server.TSimpleServer;
import org.apache.storm.thrift.transport.TServerSocket;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.junit.jupiter.api.Test;

class LaunchTest {
    private static final String LOOPBACK = "127.0.0.1";
    private static final Map<String, String> PROBE = Map.of("class", ProbeNames.REPORTER_CLASS);

    private final Config config = new Config();

    @Test
    void theProbeIsSwitchedOnBesideTheTopologysOwnHooks() throws Exception {
        config.put(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of("acme.Hook"));

        assertThat(completeFor("{}"))
                .containsEntry(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of("acme.Hook", ProbeNames.HOOK_CLASS))
                .containsEntry(Config.TOPOLOGY_METRICS_REPORTERS, List.of(PROBE))
                .containsEntry(Config.TOPOLOGY_BOLT_WAIT_STRATEGY, ProbeNames.WAIT_STRATEGY_CLASS);
    }

    @Test
    void whatOnlyNimbusHasInItsConfigStaysInPlace() throws Exception {
        assertThat(completeFor("""
                        {"topology.metrics.reporters": [{"class": "acme.Graphite"}], "topology.auto.task.hooks": ["acme.Audit"],
                         "topology.bolt.wait.strategy": "acme.Wait"}"""))
                .containsEntry(Config.TOPOLOGY_METRICS_REPORTERS, List.of(Map.of("class", "acme.Graphite"), PROBE))
                .containsEntry(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of("acme.Audit", ProbeNames.HOOK_CLASS))
                .containsEntry(ConfigKeys.PROBE_REPLACED + "BOLT_WAIT", "acme.Wait");
    }

    @Test
    void soDoReportersUnderTheirOlderName() throws Exception {
        assertThat(completeFor("""
                        {"storm.metrics.reporters": [{"class": "acme.Graphite"}]}"""))
                .containsEntry(Config.TOPOLOGY_METRICS_REPORTERS, List.of(Map.of("class", "acme.Graphite"), PROBE));
    }

    @Test
    void aReporterWithAMaskedPasswordLeavesTheProbeOff() throws Exception {
        assertThat(completeFor("""
                        {"topology.metrics.reporters": [{"class": "acme.Graphite", "password": "*****"}]}""")).containsOnlyKeys(Config.NIMBUS_SEEDS, Config.NIMBUS_THRIFT_PORT);
    }

    @Test
    void aDrawingCanLeaveItOff() throws Exception {
        config.put(ConfigKeys.PROBE, false);

        assertThat(Launch.complete(config)).containsOnlyKeys(ConfigKeys.PROBE);
    }

    private Config completeFor(String nimbusConfig) throws Exception {
        try (TServerSocket socket = new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            int port = socket.getServerSocket().getLocalPort();
            Nimbus.Iface nimbus = (Nimbus.Iface) Proxy.newProxyInstance(
                    Nimbus.class.getClassLoader(),
                    new Class<?>[] {Nimbus.Iface.class},
                    (proxy, method, arguments) -> method.getName().equals("getLeader")
                            ? new NimbusSummary(LOOPBACK, port, 1, true, "2.8.3")
                            : nimbusConfig);
            TServer server = new TSimpleServer(new TServer.Args(socket)
                    .processor(new Nimbus.Processor<>(nimbus))
                    .transportFactory(new TFramedTransport.Factory()));
            Thread serving = new Thread(server::serve);
            serving.setDaemon(true);
            serving.start();
            config.put(Config.NIMBUS_SEEDS, List.of(LOOPBACK));
            config.put(Config.NIMBUS_THRIFT_PORT, port);
            try {
                return Launch.complete(config);
            } finally {
                server.stop();
            }
        }
    }
}
