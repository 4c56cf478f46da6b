package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeNames;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.LoggerConfig;

/**
 * A worker's taps, one for each wire into its bolts.
 *
 * <p>The IDE switches a tap on by setting the tap's logger to TRACE. A log level is the only message that an unmodified
 * cluster carries from its UI to every worker, and it expires by itself.
 */
final class Taps {

    private final boolean alwaysSampling;
    private final Map<String, Tap> taps = new ConcurrentHashMap<>();

    /** The sandbox always samples, so that a tap has something to show after a short input has ended. */
    Taps(boolean alwaysSampling) {
        this.alwaysSampling = alwaysSampling;
    }

    Tap on(String from, String stream, String to, List<String> fields) {
        return taps.computeIfAbsent(ProbeNames.tapId(from, stream, to), id -> new Tap(id, fields, alwaysSampling));
    }

    Collection<Tap> all() {
        return taps.values();
    }

    /** A level that is only inherited, as from a root logger at TRACE, is no request. */
    static boolean isAskedFor(Tap tap) {
        String name = ProbeNames.tapLogger(tap.id);
        LoggerConfig nearest =
                LoggerContext.getContext(false).getConfiguration().getLoggerConfig(name);
        return nearest.getName().equals(name) && Level.TRACE.equals(nearest.getLevel());
    }
}
