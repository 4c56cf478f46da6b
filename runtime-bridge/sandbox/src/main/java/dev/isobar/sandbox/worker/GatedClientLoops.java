package dev.isobar.sandbox.worker;

import dev.isobar.sandbox.access.Handshake;
import dev.isobar.sandbox.access.SandboxKey;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import org.apache.storm.messaging.netty.NettyRenameThreadFactory;
import org.apache.storm.shade.io.netty.channel.Channel;
import org.apache.storm.shade.io.netty.channel.ChannelFuture;
import org.apache.storm.shade.io.netty.channel.ChannelHandlerContext;
import org.apache.storm.shade.io.netty.channel.ChannelOutboundHandlerAdapter;
import org.apache.storm.shade.io.netty.channel.ChannelPromise;
import org.apache.storm.shade.io.netty.channel.nio.NioEventLoopGroup;

/**
 * Event loops on which a channel counts as connected only once it has passed a {@link HandshakeGate}. Storm's client
 * builds its pipeline privately, and its event loops are the only part that can be injected.
 */
final class GatedClientLoops extends NioEventLoopGroup {
    private final SandboxKey secret;

    GatedClientLoops(int threads, SandboxKey secret) {
        super(threads, new NettyRenameThreadFactory("client-worker"));
        this.secret = secret;
    }

    @Override
    public ChannelFuture register(Channel channel) {
        channel.pipeline().addFirst(new GateOnConnect());
        return super.register(channel);
    }

    private final class GateOnConnect extends ChannelOutboundHandlerAdapter {
        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The listener takes the result.
        public void connect(
                ChannelHandlerContext context, SocketAddress remote, SocketAddress local, ChannelPromise connected) {
            Handshake handshake = Handshake.ofClient(secret, ((InetSocketAddress) remote).getPort());
            context.pipeline().addFirst(new HandshakeGate(handshake, connected));
            context.connect(remote, local).addListener(attempt -> {
                if (!attempt.isSuccess()) {
                    connected.tryFailure(attempt.cause());
                }
            });
        }
    }
}
