package dev.isobar.sandbox.access;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.security.auth.ITransportPlugin;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.thrift.TProcessor;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.transport.TSocket;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.TTransportException;

/** The plugin with which Storm's Thrift clients reach the sandbox: a {@link Handshake}, then unframed Thrift. */
public final class SandboxTransport implements ITransportPlugin {
    private Map<String, Object> config = Map.of();

    /** The settings that take a Nimbus client to a sandbox. */
    public static Map<String, Object> clientConfig(int nimbusPort, Path secretFile) {
        return Map.ofEntries(
                Map.entry(Config.NIMBUS_SEEDS, List.of(Loopback.HOST)),
                Map.entry(Config.NIMBUS_THRIFT_PORT, nimbusPort),
                Map.entry(Config.STORM_THRIFT_TRANSPORT_PLUGIN, SandboxTransport.class.getName()),
                // A daemon that refuses a connection has ended, and none will take its place.
                Map.entry(Config.STORM_NIMBUS_RETRY_TIMES, 0),
                Map.entry(SandboxKey.FILE_SETTING, secretFile.toString()));
    }

    @Override
    public void prepare(ThriftConnectionType type, Map<String, Object> config) {
        this.config = config;
    }

    @Override
    public TTransport connect(TTransport transport, String serverHost, String asUser)
            throws IOException, TTransportException {
        transport.open();
        Socket socket = ((TSocket) transport).getSocket();
        Handshake.ofClient(SandboxKey.read(config), socket.getPort()).complete(socket);
        return transport;
    }

    @Override
    public TServer getServer(TProcessor processor) {
        throw clientsOnly();
    }

    @Override
    public int getPort() {
        throw clientsOnly();
    }

    private static UnsupportedOperationException clientsOnly() {
        return new UnsupportedOperationException(
                "This plugin is for clients: the sandbox's daemon opens its own ports");
    }
}
