package dev.isobar.sandbox.live;

import static java.util.stream.Collectors.joining;

import dev.isobar.sandbox.StormLibraries;
import dev.isobar.sandbox.testing.Await;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.security.auth.Subject;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.security.auth.ReqContext;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.security.auth.kerberos.KerberosSaslTransportPlugin;
import org.apache.storm.security.auth.sasl.SaslTransportPlugin;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TSaslServerTransport;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransportFactory;
import org.apache.storm.utils.ConfigUtils;

/**
 * A real Nimbus in its own JVM, with Storm's Kerberos transport and its ACL, and no supervisor. It runs as {@code
 * nimbus/127.0.0.1}, and lets ann and bob in. Only the accept loop is ours, since Storm's listens on every interface.
 */
public final class KerberosNimbus implements AutoCloseable {
    private static final String JAAS = """
            StormServer { com.sun.security.auth.module.Krb5LoginModule required
              useKeyTab=true keyTab="%s" storeKey=true principal="nimbus/127.0.0.1@ISOBAR.TEST"; };
            StormClient { com.sun.security.auth.module.Krb5LoginModule required
              useTicketCache=true ticketCache="%s" serviceName="nimbus"; };
            """;
    private static final String STORM_YAML = """
            storm.local.hostname: 127.0.0.1
            storm.local.dir: "%1$s/local"
            storm.zookeeper.servers: [127.0.0.1]
            storm.zookeeper.port: %2$d
            nimbus.seeds: [127.0.0.1]
            nimbus.thrift.port: %3$d
            storm.metricstore.class: org.apache.storm.metricstore.NoOpMetricStore
            storm.thrift.transport: org.apache.storm.security.auth.kerberos.KerberosSaslTransportPlugin
            java.security.auth.login.config: "%1$s/jaas.conf"
            storm.principal.tolocal: org.apache.storm.security.auth.KerberosPrincipalToLocal
            storm.group.mapping.service: org.apache.storm.security.auth.FixedGroupsMapping
            storm.group.mapping.service.params: {storm.fixed.group.mapping: {}}
            nimbus.authorizer: org.apache.storm.security.auth.authorizer.SimpleACLAuthorizer
            nimbus.users: [ann, bob]
            topology.auto-credentials: [org.apache.storm.security.auth.kerberos.AutoTGT]
            """;

    private final Path folder;
    private final Process process;
    private final int port;

    /** {@code ticketCache} is the one that its storm.yaml gives to clients. */
    public KerberosNimbus(Path folder, Path krb5Conf, Path keytab, Path ticketCache) throws Exception {
        this.folder = Files.createDirectories(folder);
        Files.writeString(folder.resolve("jaas.conf"), JAAS.formatted(keytab, ticketCache));
        Path ownClasses = Path.of(
                getClass().getProtectionDomain().getCodeSource().getLocation().toURI());
        Path log = folder.resolve("nimbus.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.security.krb5.conf=" + krb5Conf,
                        "-Dstorm.conf.file=" + stormYaml(),
                        "-Dstorm.home=" + folder,
                        "-Dzookeeper.forceSync=no",
                        "-Dzookeeper.preAllocSize=1024",
                        "-cp",
                        Stream.concat(StormLibraries.installed().daemon().stream(), Stream.of(ownClasses))
                                .map(Path::toString)
                                .collect(joining(File.pathSeparator)),
                        KerberosNimbus.class.getName() + "$Daemon",
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Await.until("Nimbus to lead", () -> !process.isAlive() || Files.exists(folder.resolve("port")));
        if (!process.isAlive()) {
            throw new AssertionError("Nimbus did not start:\n" + Files.readString(log));
        }
        port = Integer.parseInt(Files.readString(folder.resolve("port")));
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    public Path stormYaml() {
        return folder.resolve("storm.yaml");
    }

    @Override
    public void close() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    /** The child JVM, which alone has Storm's server classes. */
    public static final class Daemon {
        private Daemon() {}

        public static void main(String[] args) throws IOException {
            try {
                start(Path.of(args[0]));
                System.in.transferTo(OutputStream.nullOutputStream()); // Until the test's JVM ends.
            } catch (Exception e) {
                Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
            } finally {
                Runtime.getRuntime().halt(1);
            }
        }

        private static void start(Path folder) throws Exception {
            File data = Files.createDirectories(folder.resolve("zookeeper")).toFile();
            NIOServerCnxnFactory zooKeeper = new NIOServerCnxnFactory();
            zooKeeper.configure(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 50);
            zooKeeper.startup(new ZooKeeperServer(data, data, 2000));
            ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
            Files.writeString(
                    folder.resolve("storm.yaml"),
                    STORM_YAML.formatted(folder, zooKeeper.getLocalPort(), listener.getLocalPort()));

            Map<String, Object> config = ConfigUtils.readStormConfig();
            Nimbus nimbus = new Nimbus(config, new Nimbus.StandaloneINimbus(), new StormMetricsRegistry());
            nimbus.launchServer();
            KerberosSaslTransportPlugin plugin = new KerberosSaslTransportPlugin();
            plugin.prepare(ThriftConnectionType.NIMBUS, config);
            TTransportFactory kerberos = plugin.getServerTransportFactory(false);
            TProcessor processor = new org.apache.storm.generated.Nimbus.Processor<>(nimbus);
            new Thread(() -> accept(listener, kerberos, processor)).start();
            nimbus.awaitLeadership(1, TimeUnit.MINUTES);
            Files.move(
                    Files.writeString(folder.resolve("port.new"), String.valueOf(listener.getLocalPort())),
                    folder.resolve("port"),
                    StandardCopyOption.ATOMIC_MOVE);
        }

        private static void accept(ServerSocket listener, TTransportFactory kerberos, TProcessor processor) {
            try {
                while (true) {
                    Socket client = listener.accept();
                    new Thread(() -> converse(client, kerberos, processor)).start();
                }
            } catch (IOException closed) {
                // The JVM is ending.
            }
        }

        private static void converse(Socket client, TTransportFactory kerberos, TProcessor processor) {
            try (client) {
                TSaslServerTransport transport = (TSaslServerTransport) kerberos.getTransport(new TSocket(client));
                Subject user = new Subject();
                user.getPrincipals()
                        .add(new SaslTransportPlugin.User(
                                transport.getSaslServer().getAuthorizationID()));
                ReqContext.context().setSubject(user);
                ReqContext.context().setRemoteAddress(client.getInetAddress());
                TProtocol protocol = new TBinaryProtocol(transport);
                while (true) {
                    processor.process(protocol, protocol);
                }
            } catch (IOException | TException | RuntimeException left) {
                // The client has left, or was refused.
            }
        }
    }
}
