package dev.isobar.cluster.nimbus;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;

/** Connects as Storm's own client does, with whatever transport plugin a Storm config names. */
final class ConfigDialer implements Dialer {
    private final Map<String, Object> config;

    ConfigDialer(Map<String, ?> stormConfig) {
        config = new HashMap<>(Utils.readDefaultConfig());
        config.putAll(stormConfig);
        config.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
    }

    List<NimbusAddress> seeds() {
        int port = ObjectReader.getInt(config.get(Config.NIMBUS_THRIFT_PORT));
        return ObjectReader.getStrings(config.get(Config.NIMBUS_SEEDS)).stream()
                .map(host -> new NimbusAddress(host, port))
                .toList();
    }

    @Override
    public Connection dial(NimbusAddress address) throws TException {
        NimbusClient client = NimbusClient.Builder.withConf(config)
                .withTimeout((int) NimbusAccess.USUAL_TIMEOUT.toMillis())
                .buildWithNimbusHostPort(address.host(), address.port());
        return new Connection(client.getClient(), client::close);
    }
}
