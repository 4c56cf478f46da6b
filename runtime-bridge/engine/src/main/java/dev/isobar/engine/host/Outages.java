package dev.isobar.engine.host;

import dev.isobar.api.BadValueException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** Tells a service that is away from a record that is bad. */
public final class Outages {
    private static final int MAX_CAUSES = 20;

    private Outages() {}

    /**
     * Whether a step's failure is to be waited out. Parsers throw subclasses of {@link IOException} for bad input, so only
     * the class itself counts, with those of the network.
     */
    public static boolean isOutage(Throwable failure) {
        return !(failure instanceof BadValueException)
                && causes(failure).anyMatch(cause -> cause.getClass() == IOException.class || isOfTheNetwork(cause));
    }

    static boolean isUnreachable(Throwable failure) {
        return causes(failure).anyMatch(Outages::isOfTheNetwork);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }

    /** SQL's states 08 and 57P are those of a connection that is lost and of a server that is shutting down. */
    private static boolean isOfTheNetwork(Throwable cause) {
        return cause instanceof SocketException
                || cause instanceof UnknownHostException
                || cause instanceof InterruptedIOException
                || cause instanceof HttpTimeoutException
                || cause instanceof ClosedChannelException
                || cause instanceof TimeoutException
                || cause instanceof SQLTransientException
                || cause instanceof SQLRecoverableException
                || (cause instanceof SQLException sql
                        && String.valueOf(sql.getSQLState()).matches("(08|57P).*"));
    }
}
