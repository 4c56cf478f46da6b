package dev.isobar.sandbox.worker;

import dev.isobar.sandbox.access.Handshake;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.storm.shade.io.netty.buffer.ByteBuf;
import org.apache.storm.shade.io.netty.buffer.Unpooled;
import org.apache.storm.shade.io.netty.channel.ChannelHandlerContext;
import org.apache.storm.shade.io.netty.channel.ChannelPromise;
import org.apache.storm.shade.io.netty.handler.codec.ByteToMessageDecoder;

/**
 * The first handler in a pipeline. It passes no byte on until the peer has authenticated. Storm's own authentication
 * will not do: it deserializes an unauthenticated peer's bytes before it checks them, and logs its secret at debug
 * level.
 */
// Netty's futures report to listeners, and a failed write or close ends in channelInactive.
@SuppressWarnings("FutureReturnValueIgnored")
final class HandshakeGate extends ByteToMessageDecoder {
    private final Handshake handshake;
    private final ChannelPromise opened;

    HandshakeGate(Handshake handshake, ChannelPromise opened) {
        this.handshake = handshake;
        this.opened = opened;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        context.writeAndFlush(Unpooled.wrappedBuffer(handshake.opening()));
        context.executor()
                .schedule(
                        () -> refuse(context, new SocketTimeoutException("The peer did not finish the handshake")),
                        Handshake.TIMEOUT.toSeconds(),
                        TimeUnit.SECONDS);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) throws IOException {
        if (opened.isDone()) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= handshake.awaitedBytes()) {
            byte[] message = new byte[handshake.awaitedBytes()];
            in.readBytes(message);
            context.writeAndFlush(Unpooled.wrappedBuffer(handshake.answer(message)));
            if (handshake.awaitedBytes() == 0 && opened.trySuccess()) {
                context.pipeline().remove(this);
            }
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        opened.tryFailure(new ClosedChannelException());
        super.channelInactive(context);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        refuse(context, cause);
    }

    private void refuse(ChannelHandlerContext context, Throwable cause) {
        if (opened.tryFailure(cause)) {
            context.close();
        }
    }
}
