package dev.isobar.sandbox.worker;

import dev.isobar.sandbox.access.Handshake;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.sandbox.access.SandboxKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.storm.Config;
import org.apache.storm.grouping.Load;
import org.apache.storm.messaging.IConnection;
import org.apache.storm.messaging.IConnectionCallback;
import org.apache.storm.messaging.TaskMessage;
import org.apache.storm.messaging.netty.BackPressureStatus;
import org.apache.storm.messaging.netty.BackPressureStatusEncoder;
import org.apache.storm.messaging.netty.IServer;
import org.apache.storm.messaging.netty.MessageDecoder;
import org.apache.storm.messaging.netty.NettyInternals;
import org.apache.storm.messaging.netty.NettyRenameThreadFactory;
import org.apache.storm.messaging.netty.NettySerializableMessageEncoder;
import org.apache.storm.messaging.netty.StormServerHandler;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.shade.io.netty.bootstrap.ServerBootstrap;
import org.apache.storm.shade.io.netty.channel.Channel;
import org.apache.storm.shade.io.netty.channel.ChannelFactory;
import org.apache.storm.shade.io.netty.channel.ChannelInitializer;
import org.apache.storm.shade.io.netty.channel.ChannelPromise;
import org.apache.storm.shade.io.netty.channel.EventLoopGroup;
import org.apache.storm.shade.io.netty.channel.ServerChannel;
import org.apache.storm.shade.io.netty.channel.group.ChannelGroup;
import org.apache.storm.shade.io.netty.channel.group.DefaultChannelGroup;
import org.apache.storm.shade.io.netty.channel.nio.NioEventLoopGroup;
import org.apache.storm.shade.io.netty.channel.socket.nio.NioServerSocketChannel;
import org.apache.storm.shade.io.netty.util.concurrent.GlobalEventExecutor;
import org.apache.storm.utils.ObjectReader;

/** Receives a worker's tuples through Storm's own handlers. Storm's server has no setting for its address. */
// Netty's futures report to listeners, and a client whose write fails connects again.
@SuppressWarnings("FutureReturnValueIgnored")
final class LoopbackServer implements IConnection, IServer {
    private final Map<String, Object> config;
    private final int port;
    private final IConnectionCallback receiver;
    private final Supplier<Object> currentBackPressure;
    private final KryoValuesSerializer loadSerializer;
    private final EventLoopGroup loops;
    private final ChannelGroup clients = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);

    LoopbackServer(
            Map<String, Object> config, int port, IConnectionCallback receiver, Supplier<Object> currentBackPressure) {
        this.config = config;
        this.port = port;
        this.receiver = receiver;
        this.currentBackPressure = currentBackPressure;
        this.loadSerializer = new KryoValuesSerializer(config);
        this.loops = new NioEventLoopGroup(
                ObjectReader.getInt(config.get(Config.STORM_MESSAGING_NETTY_SERVER_WORKER_THREADS)),
                new NettyRenameThreadFactory("Netty-server-localhost-" + port));
    }

    void listen(SandboxKey secret) {
        ChannelFactory<ServerChannel> ipv4 = LoopbackServer::openIpv4;
        new ServerBootstrap()
                .group(loops)
                .channelFactory(ipv4)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        ChannelPromise opened = channel.newPromise();
                        opened.addListener(result -> {
                            if (result.isSuccess()) {
                                LoopbackServer.this.channelActive(channel);
                            }
                        });
                        channel.pipeline().addLast(new HandshakeGate(Handshake.ofServer(secret, port), opened));
                    }
                })
                .bind(Loopback.port(port))
                .syncUninterruptibly();
    }

    private static ServerChannel openIpv4() {
        try {
            return new NioServerSocketChannel(ServerSocketChannel.open(StandardProtocolFamily.INET));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Admits a client that has passed the gate. */
    @Override
    public void channelActive(Channel client) {
        client.pipeline()
                .addLast(
                        new MessageDecoder(new KryoValuesDeserializer(config)),
                        NettySerializableMessageEncoder.INSTANCE,
                        new BackPressureStatusEncoder(new KryoValuesSerializer(config)),
                        new StormServerHandler(this));
        clients.add(client);
        client.writeAndFlush(currentBackPressure.get());
    }

    @Override
    @SuppressWarnings("unchecked") // The only lists that Storm's decoder gives are of task messages.
    public void received(Object message, String remote, Channel channel) {
        if (message instanceof List<?> batch) {
            receiver.recv((List<TaskMessage>) batch);
        }
    }

    @Override
    public synchronized void sendLoadMetrics(Map<Integer, Double> taskToLoad) {
        clients.writeAndFlush(NettyInternals.loadMessage(loadSerializer.serialize(List.of(taskToLoad))));
    }

    @Override
    public void sendBackPressureStatus(BackPressureStatus status) {
        clients.writeAndFlush(status);
    }

    @Override
    public void send(Iterator<TaskMessage> messages) {
        throw new UnsupportedOperationException("A server sends no tuples");
    }

    @Override
    public Map<Integer, Load> getLoad(Collection<Integer> tasks) {
        throw new UnsupportedOperationException("A server is told no load");
    }

    @Override
    public int getPort() {
        return port;
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }
}
