package dev.isobar.components.drpc;

import dev.isobar.components.service.Service;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.DistributedRPCInvocations;
import org.apache.storm.security.auth.ThriftClient;
import org.apache.storm.security.auth.ThriftConnectionType;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.protocol.TBinaryProtocol;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A connection, made when first needed, to one of the servers that the worker's storm.yaml names. */
final class DrpcServer implements Closeable {
    private static final int TIMEOUT_MILLIS = 10_000;

    /** What is asked of the server. */
    interface Call<T> {
        T on(DistributedRPCInvocations.Iface server) throws TException;
    }

    private final Map<String, Object> config;
    private final String host;
    private @Nullable ThriftClient client;

    private DrpcServer(Map<String, Object> config, String host) {
        this.config = config;
        this.host = host;
    }

    static List<DrpcServer> ofThisCluster() throws IOException {
        Map<String, Object> config = Utils.readStormConfig();
        config.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        List<String> hosts = ObjectReader.getStrings(config.get(Config.DRPC_SERVERS));
        if (hosts.isEmpty()) {
            throw new IOException("The cluster has no DRPC server: its storm.yaml does not set " + Config.DRPC_SERVERS);
        }
        return hosts.stream().map(host -> new DrpcServer(config, host)).toList();
    }

    String host() {
        return host;
    }

    /** Uses a plain ThriftClient, because Storm's DRPCInvocationsClient takes no timeout. */
    <T> T call(Call<T> call) throws IOException {
        try {
            if (client == null) {
                client = new ThriftClient(config, ThriftConnectionType.DRPC_INVOCATIONS, host, null, TIMEOUT_MILLIS);
            }
            return call.on(new DistributedRPCInvocations.Client(new TBinaryProtocol(client.transport())));
        } catch (TException | RuntimeException e) {
            close();
            throw Service.failure("The DRPC server " + host, e);
        }
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
