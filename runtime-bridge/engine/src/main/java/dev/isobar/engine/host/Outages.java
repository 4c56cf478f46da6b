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

/** Tells a service outage, which is retried, from a bad record, which is rejected. */
public final class Outages {
    private static final int MAX_CAUSES = 20;

    private Outages() {}

    /**
     * Whether a step's failure should be retried. Parsers throw subclasses of {@link IOException} for bad input, so only
     * that exact class and network errors count.
     */
    public static boolean isOutage(Throwable failure) {
        return !(failure instanceof BadValueException)
                && causes(failure).anyMatch(cause -> cause.getClass() == IOException.class || isOfTheNetwork(cause));
    }

    static boolean isUnreachable(Throwable failure) {
        return causes(failure).anyMatch(Outages::isOfTheNetwork);
    }

    /** The failure, followed by its chain of causes. */
    public static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }

    /** SQLSTATE 08 is a lost connection, and 57P a server that is shutting down. */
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
