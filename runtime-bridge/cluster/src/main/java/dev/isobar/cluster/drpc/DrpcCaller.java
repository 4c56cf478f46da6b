package dev.isobar.cluster.drpc;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.DRPCExceptionType;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.DRPCClient;
import org.apache.storm.utils.Utils;

/** A connection to a DRPC server, for one thread. */
public final class DrpcCaller implements AutoCloseable {
    public static final int USUAL_PORT = 3772;

    private final DRPCClient client;
    private final String address;

    /** Takes what the client needs on top of Storm's defaults, and how long to wait for an answer. */
    public DrpcCaller(Map<String, Object> settings, String host, int port, Duration timeout) throws IOException {
        Map<String, Object> config = Utils.readDefaultConfig();
        config.putAll(settings);
        config.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        address = host + ":" + port;
        try {
            client = new DRPCClient(config, host, port, (int) Math.min(Integer.MAX_VALUE, timeout.toMillis()));
        } catch (TException | RuntimeException e) {
            throw new IOException("Cannot reach a DRPC server at " + address, e);
        }
    }

    public String call(String function, String argument) throws IOException {
        try {
            return client.execute(function, argument);
        } catch (DRPCExecutionException e) {
            throw e.get_type() == DRPCExceptionType.SERVER_TIMEOUT
                    ? unanswered(function)
                    : new IOException("The call of " + function + " failed: " + e.get_msg());
        } catch (TException e) {
            throw e.getCause() instanceof SocketTimeoutException
                    ? unanswered(function)
                    : new IOException("The DRPC server at " + address + " did not finish the call", e);
        }
    }

    private static IOException unanswered(String function) {
        return new IOException("No answer came in time. Check that a running topology serves " + function
                + ", and that this request reaches its reply");
    }

    @Override
    public void close() {
        client.close();
    }
}
