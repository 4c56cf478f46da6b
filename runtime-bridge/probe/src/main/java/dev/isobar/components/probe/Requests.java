package dev.isobar.components.probe;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;

/**
 * The IDE asks a worker for something by setting a logger to TRACE. A log level is the only message that an unmodified cluster
 * carries from its UI to every worker, and it expires by itself.
 */
final class Requests {
    private Requests() {}

    /** The names of those loggers. A level that is only inherited, as from a root logger at TRACE, is no request. */
    static Set<String> current() {
        return LoggerContext.getContext(false).getConfiguration().getLoggers().entrySet().stream()
                .filter(logger -> Level.TRACE.equals(logger.getValue().getLevel()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
