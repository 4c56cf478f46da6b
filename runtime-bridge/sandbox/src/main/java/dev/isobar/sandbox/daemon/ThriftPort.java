package dev.isobar.sandbox.daemon;

import dev.isobar.sandbox.access.Handshake;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.sandbox.access.SandboxKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.thrift.protocol.TProtocol;
import org.apache.storm.thrift.transport.TSocket;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Thrift server whose port is bound before its daemon is configured, so that nothing else can take it meanwhile. */
record ThriftPort(ServerSocket listener) {
    private static final Logger LOG = LoggerFactory.getLogger(ThriftPort.class);
    private static final int MAX_CONNECTIONS = 512;

    /** Binds the given loopback port, or a free one for 0. */
    static ThriftPort bind(int port) throws IOException {
        return new ThriftPort(
                new ServerSocket(port, MAX_CONNECTIONS, Loopback.port(port).getAddress()));
    }

    int number() {
        return listener.getLocalPort();
    }

    /** Gives up a port that was never served. */
    void close() throws IOException {
        listener.close();
    }

    /** Serves until the JVM ends. */
    void serve(TProcessor processor, SandboxKey secret) {
        Executor threads = new ThreadPoolExecutor(0, MAX_CONNECTIONS, 1, TimeUnit.MINUTES, new SynchronousQueue<>());
        new Thread(() -> accept(threads, processor, secret), "thrift-" + number()).start();
    }

    private void accept(Executor threads, TProcessor processor, SandboxKey secret) {
        try {
            while (true) {
                Socket client = listener.accept();
                try {
                    threads.execute(() -> handle(client, processor, secret));
                } catch (RejectedExecutionException e) {
                    LOG.warn("Refused a client of port {}: {} are connected already", number(), MAX_CONNECTIONS);
                    client.close();
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void handle(Socket client, TProcessor processor, SandboxKey secret) {
        try (client) {
            client.setTcpNoDelay(true);
            client.setSoTimeout((int) Handshake.TIMEOUT.toMillis());
            Handshake.ofServer(secret, number()).complete(client);
            client.setSoTimeout(0);
            TProtocol protocol = new TBinaryProtocol(new TSocket(client));
            while (true) {
                processor.process(protocol, protocol);
            }
        } catch (IOException e) {
            LOG.warn("Refused a client of port {}: {}", number(), e.toString());
        } catch (TException e) {
            LOG.debug("A client of port {} has left", number(), e);
        } catch (RuntimeException e) {
            LOG.error("Dropped a client of port {}", number(), e);
        }
    }
}
