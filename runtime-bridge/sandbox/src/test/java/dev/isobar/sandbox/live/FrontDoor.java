package dev.isobar.sandbox.live;

import dev.isobar.sandbox.Sandbox;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.security.auth.digest.DigestSaslTransportPlugin;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransportFactory;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Offers the sandbox's real Nimbus on another loopback port, through one of Storm's stock transports; Storm's own
 * servers for those listen on every interface. Every call is passed on, and only the list of Nimbus hosts is changed, unless a test asks for more.
 */
public final class FrontDoor implements AutoCloseable {
    private final CompletableFuture<Void> accepting;
    private final AtomicInteger connections = new AtomicInteger();
    private final Map<String, Object> sandboxConfig = new HashMap<>(Utils.readDefaultConfig());
    private final ServerSocket listener;
    private final TTransportFactory transport;
    private volatile List<FrontDoor> nimbuses = List.of(this);
    private volatile String version = "";
    private volatile @Nullable String submittedLabel;
    private volatile Consumer<Map<String, Object>> configEdit = config -> {};
    private volatile boolean withholdsConfigFiles;

    private FrontDoor(Sandbox sandbox, ServerSocket listener, TTransportFactory transport) {
        this.sandboxConfig.putAll(sandbox.clientConfig());
        this.listener = listener;
        this.transport = transport;
        accepting = CompletableFuture.runAsync(this::accept, task -> new Thread(task).start());
    }

    public static FrontDoor plain(Sandbox sandbox) throws IOException {
        return new FrontDoor(
                sandbox, new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), new TFramedTransport.Factory());
    }

    /** Checks the password with Storm's own plugin. */
    public static FrontDoor digest(Sandbox sandbox, Path folder, String user, String password) throws IOException {
        Path jaas = Files.writeString(
                folder.resolve("jaas.conf"),
                "StormServer { org.apache.zookeeper.server.auth.DigestLoginModule required user_%s=\"%s\"; };"
                        .formatted(user, password));
        Map<String, Object> config = new HashMap<>(Utils.readDefaultConfig());
        config.put("java.security.auth.login.config", jaas.toString());
        var plugin = new DigestSaslTransportPlugin() {
            TTransportFactory factory() throws IOException {
                prepare(ThriftConnectionType.NIMBUS, config);
                return getServerTransportFactory(false);
            }
        };
        return new FrontDoor(sandbox, new ServerSocket(0, 50, InetAddress.getLoopbackAddress()), plugin.factory());
    }

    /** Unframed and with a client certificate required, as Nimbus's TLS port is by default. */
    static FrontDoor tls(Sandbox sandbox, SSLContext context) throws IOException {
        SSLServerSocket listener = (SSLServerSocket)
                context.getServerSocketFactory().createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        listener.setNeedClientAuth(true);
        return new FrontDoor(sandbox, listener, new TTransportFactory());
    }

    int port() {
        return listener.getLocalPort();
    }

    public String address() {
        return "127.0.0.1:" + port();
    }

    int openConnections() {
        return connections.get();
    }

    /** Says from now on that these are the cluster's Nimbus hosts, and that the first leads. */
    void among(FrontDoor... doors) {
        nimbuses = List.of(doors);
    }

    public void claimVersion(String stormVersion) {
        version = stormVersion;
    }

    /** The Storm version that the last submitted topology was labelled with. */
    @Nullable
    String submittedLabel() {
        return submittedLabel;
    }

    /** Changes the cluster's config and each topology's as they are served, and not as they are stored. */
    public void editConfigs(Consumer<Map<String, Object>> edit) {
        configEdit = edit;
    }

    void withholdConfigFiles() {
        withholdsConfigFiles = true;
    }

    @Override
    public void close() throws IOException {
        listener.close();
        accepting.join(); // Until then the port can still take a client.
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                connections.incrementAndGet();
                new Thread(() -> converse(client)).start();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private void converse(Socket client) {
        try (client;
                NimbusClient real = NimbusClient.Builder.withConf(sandboxConfig).build()) {
            TProtocol protocol = new TBinaryProtocol(transport.getTransport(new TSocket(client)));
            Nimbus.Processor<Nimbus.Iface> processor = new Nimbus.Processor<>(relay(real.getClient()));
            while (true) {
                processor.process(protocol, protocol);
            }
        } catch (IOException | TException | RuntimeException left) {
            connections.decrementAndGet();
        }
    }

    private Nimbus.Iface relay(Nimbus.Iface real) {
        return (Nimbus.Iface) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Nimbus.Iface.class}, (proxy, method, arguments) -> {
                    try {
                        if (method.getName().equals("submitTopologyWithOpts") && !version.isEmpty()) {
                            StormTopology topology = (StormTopology) arguments[3];
                            submittedLabel = topology.get_storm_version();
                            topology.unset_storm_version(); // The real Nimbus is not of the claimed version.
                        }
                        if (withholdsConfigFiles
                                && method.getName().equals("beginBlobDownload")
                                && arguments[0].toString().endsWith("-stormconf.ser")) {
                            throw new AuthorizationException("No READ access");
                        }
                        Object answer = method.invoke(real, arguments);
                        if (method.getName().matches("get(Nimbus|Topology)Conf")) {
                            Map<String, Object> config = Utils.parseJson((String) answer);
                            configEdit.accept(config);
                            return JSONValue.toJSONString(config);
                        }
                        if (answer instanceof ClusterSummary cluster) {
                            cluster.set_nimbuses(disguise(cluster.get_nimbuses().get(0)));
                        }
                        return answer instanceof NimbusSummary leader
                                ? disguise(leader).get(0)
                                : answer;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    private List<NimbusSummary> disguise(NimbusSummary real) {
        List<NimbusSummary> disguised = new ArrayList<>();
        for (FrontDoor door : nimbuses) {
            NimbusSummary nimbus = new NimbusSummary(
                    real.get_host(),
                    door.port(),
                    real.get_uptime_secs(),
                    disguised.isEmpty(),
                    version.isEmpty() ? real.get_version() : version);
            nimbus.set_tlsPort(door.port());
            disguised.add(nimbus);
        }
        return disguised;
    }
}
