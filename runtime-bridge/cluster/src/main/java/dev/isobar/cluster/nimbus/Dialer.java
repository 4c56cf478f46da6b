package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.util.Optional;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.thrift.TException;

/** Opens connections to a Nimbus. */
interface Dialer {

    /** An open connection. Nimbus has a thread for each, so one that is left open can lock its supervisors out. */
    record Connection(Nimbus.Iface client, Runnable closer) implements AutoCloseable {
        @Override
        public void close() {
            closer.run();
        }
    }

    /** Throws {@link ClusterException} if signing in fails for a reason that it can tell. */
    Connection dial(NimbusAddress address) throws TException, IOException, ClusterException;

    /** Whom Nimbus takes the caller for, where that is known. */
    default Optional<String> user() throws ClusterException {
        return Optional.empty();
    }

    default boolean usesTls() {
        return false;
    }
}
