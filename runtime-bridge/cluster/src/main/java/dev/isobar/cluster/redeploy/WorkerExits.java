package dev.isobar.cluster.redeploy;

import dev.isobar.api.Passwords;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogBatch;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.logs.LogFollower;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.redeploy.Proof.Fault;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Follows a new run's logs for what a worker writes as it dies. Nothing else tells of a JVM that cannot start: a
 * supervisor waits two minutes for its first heartbeat, and Nimbus gets no error.
 */
final class WorkerExits {
    private static final int BACKLOG_BYTES = 256 << 10;
    private static final Duration BACK_OFF = Duration.ofSeconds(20);

    /** The logger under which Storm's log writer copies all that the worker's process prints. */
    private static final String PRINTED = "STDERR";

    private static final Pattern CAUSE_FOLLOWS = Pattern.compile("Error occurred during initialization of ");
    private static final Pattern CAUSE_PRECEDES = Pattern.compile("Error: Could not create the Java Virtual Machine");
    private static final Pattern CAUSE_ITSELF = Pattern.compile(
            "Error: (Could not find or load|LinkageError occurred while loading|Unable to initialize) main class");
    private static final Pattern HALT = Pattern.compile(
            "Async loop died!|Halting process: |Received error in thread .*terminating (server|worker)");
    private static final String CAUSED_BY = "Caused by: ";

    private final LogFollower follower;
    private final Map<WorkerSlot, String> lastPrinted = new HashMap<>();
    private Duration retryAt = Duration.ZERO;

    /** A worker's death, with a sentence that quotes it. */
    record Exit(Fault fault, String sentence) {}

    WorkerExits(Logs logs, String topologyId) {
        follower = logs.follow(topologyId, BACKLOG_BYTES);
    }

    /** The first exit in what has been logged since the last call. Logs that cannot be read show none. */
    Optional<Exit> poll(Duration elapsed) {
        if (elapsed.compareTo(retryAt) < 0) {
            return Optional.empty();
        }
        try {
            LogBatch batch = follower.poll();
            if (!batch.failures().stream().allMatch(NoSuchLogException.class::isInstance)) {
                retryAt = elapsed.plus(BACK_OFF);
            }
            return batch.entries().stream()
                    .flatMap(entry -> entry.header().flatMap(header -> exitIn(entry, header)).stream())
                    .findFirst();
        } catch (ClusterException outOfReach) {
            // A log viewer that times out must not slow every poll. The verdict shows a crash without it.
            retryAt = elapsed.plus(BACK_OFF);
            return Optional.empty();
        }
    }

    private Optional<Exit> exitIn(LogEntry entry, LogEntry.Header header) {
        WorkerSlot worker = entry.position().file().worker();
        String message = header.message();
        if (header.logger().equals(PRINTED)) {
            String before =
                    Optional.ofNullable(lastPrinted.put(worker, message)).orElse("");
            boolean withBefore = CAUSE_FOLLOWS.matcher(before).lookingAt()
                    || CAUSE_PRECEDES.matcher(message).lookingAt();
            if (!withBefore && !CAUSE_ITSELF.matcher(message).lookingAt()) {
                return Optional.empty();
            }
            String words = (withBefore && !before.isBlank() ? Causes.firstLine(before) + ". " : "")
                    + Causes.firstLine(message);
            return Optional.of(new Exit(
                    Fault.NEVER_STARTED,
                    "The JVM of its worker %s cannot start: %s.".formatted(worker, Passwords.hideEmbedded(words))));
        }
        if (header.level() != Level.ERROR || !HALT.matcher(message).lookingAt()) {
            return Optional.empty();
        }
        return Optional.of(new Exit(
                Fault.crash(header.component()),
                "Its worker %s crashed%s: %s."
                        .formatted(
                                worker,
                                header.component()
                                        .map(id -> " in \"" + id + "\"")
                                        .orElse(""),
                                Causes.firstLine(
                                        Passwords.hideEmbedded(rootCause(entry).orElse(message))))));
    }

    private static Optional<String> rootCause(LogEntry entry) {
        return entry.text()
                .lines()
                .filter(line -> line.startsWith(CAUSED_BY))
                .map(line -> line.substring(CAUSED_BY.length()))
                .reduce((outer, inner) -> inner)
                .or(() -> entry.text().lines().skip(1).findFirst());
    }
}
