package dev.isobar.cluster.nimbus;

import java.io.IOException;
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

    Connection dial(NimbusAddress address) throws TException, IOException;

    default boolean usesTls() {
        return false;
    }
}
