package dev.isobar.cluster.nimbus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Learns the workers' Java from the line that ZooKeeper's client logs as a worker starts. */
final class LoggedJava {
    private static final Logger LOG = LoggerFactory.getLogger(LoggedJava.class);
    private static final Pattern VERSION = Pattern.compile("Client environment:java\\.version=(?:1\\.)?(\\d{1,3})");
    private static final int MAX_SUPERVISORS = 8;
    private static final int HEAD_BYTES = 256 << 10;

    private LoggedJava() {}

    /** The oldest among one worker of each of a few supervisors. Empty if none runs, or the logs cannot be read. */
    static OptionalInt oldestIn(Cluster cluster) {
        int oldest = Integer.MAX_VALUE;
        try {
            List<LogFile> logs = cluster.overview().supervisors().stream()
                    .flatMap(supervisor -> supervisor.workers().stream()
                            .limit(1)
                            .map(slot -> LogFile.of(slot.topologyId(), new WorkerSlot(supervisor.host(), slot.port()))))
                    .limit(MAX_SUPERVISORS)
                    .toList();
            for (LogFile log : logs) {
                oldest = Math.min(oldest, in(cluster.logs(), log).orElse(oldest));
            }
        } catch (ClusterException e) {
            LOG.info("Cannot read the workers' Java from their logs: {}", e.getMessage());
        }
        return oldest == Integer.MAX_VALUE ? OptionalInt.empty() : OptionalInt.of(oldest);
    }

    /** Only of the present process, since the machine's Java may have changed after an earlier one in the same log. */
    private static OptionalInt in(Logs logs, LogFile log) throws ClusterException {
        Optional<String> launch = logs.launchId(log.topologyId(), log.worker());
        if (launch.isEmpty()) {
            return OptionalInt.empty();
        }
        try {
            String head = new String(logs.head(log, HEAD_BYTES), UTF_8);
            int launched = head.indexOf(" with id " + launch.get());
            Matcher version = VERSION.matcher(head);
            return launched >= 0 && version.find(launched)
                    ? OptionalInt.of(Integer.parseInt(version.group(1)))
                    : OptionalInt.empty();
        } catch (NoSuchLogException stillStarting) {
            return OptionalInt.empty();
        }
    }
}
