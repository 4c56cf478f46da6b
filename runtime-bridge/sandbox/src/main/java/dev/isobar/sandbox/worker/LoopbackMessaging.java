package dev.isobar.sandbox.worker;

import dev.isobar.sandbox.access.SandboxKey;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.IConnectionCallback;
import org.apache.storm.messaging.IContext;
import org.apache.storm.messaging.netty.NettyInternals;
import org.apache.storm.messaging.netty.NettyRenameThreadFactory;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.shade.io.netty.channel.EventLoopGroup;
import org.apache.storm.shade.io.netty.util.HashedWheelTimer;
import org.apache.storm.utils.ObjectReader;

/** Storm's Netty messaging between workers, on loopback and behind the sandbox's handshake. */
// Storm makes its plugins by reflection, and calls prepare before anything else.
@SuppressWarnings("NullAway.Init")
public final class LoopbackMessaging implements IContext {
    private final List<LoopbackServer> servers = new CopyOnWriteArrayList<>();
    private final HashedWheelTimer timer =
            new HashedWheelTimer(new NettyRenameThreadFactory("client-schedule-service"));
    private Map<String, Object> config;
    private StormMetricRegistry metrics;
    private SandboxKey secret;
    private EventLoopGroup clientLoops;

    @Override
    @Deprecated
    @SuppressWarnings("InlineMeSuggester") // The interface requires it, and nothing calls it.
    public void prepare(Map<String, Object> config) {
        prepare(config, new StormMetricRegistry());
    }

    @Override
    public void prepare(Map<String, Object> config, StormMetricRegistry metrics) {
        this.config = config;
        this.metrics = metrics;
        try {
            secret = SandboxKey.read(config);
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read the sandbox's secret", e);
        }
        clientLoops = new GatedClientLoops(
                ObjectReader.getInt(config.get(Config.STORM_MESSAGING_NETTY_CLIENT_WORKER_THREADS)), secret);
    }

    @Override
    public IConnection bind(
            String topologyId, int port, IConnectionCallback receiver, Supplier<Object> currentBackPressure) {
        LoopbackServer server = new LoopbackServer(config, port, receiver, currentBackPressure);
        servers.add(server);
        server.listen(secret);
        return server;
    }

    @Override
    public IConnection connect(String topologyId, String host, int port, AtomicBoolean[] remoteBackPressure) {
        return NettyInternals.client(config, remoteBackPressure, clientLoops, timer, host, port, metrics);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The JVM is ending, and need not wait for the loops.
    public void term() {
        timer.stop();
        servers.forEach(LoopbackServer::close);
        clientLoops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }
}
