package dev.isobar.cluster.logs;

import dev.isobar.api.Passwords;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds a reported error in its worker's log. Storm logs an error just before it reports it, so the entry has the
 * error's first line and nearly its time. The log's zone is not known, but every zone is whole quarter hours from UTC.
 */
final class ErrorLocator {
    private static final int PAGE_BYTES = 1 << 18;
    private static final int BISECT_BYTES = 1 << 15;
    private static final long QUARTER_HOUR_MILLIS = Duration.ofMinutes(15).toMillis();
    private static final long WIDEST_ZONE_MILLIS = Duration.ofHours(14).toMillis();
    private static final long LONGEST_DELAY_MILLIS = 5_000;

    private final Logs logs;
    private final ReportedError error;
    private final String headline;
    private @Nullable LogPosition best;
    private long bestDistance = Long.MAX_VALUE;

    ErrorLocator(Logs logs, ReportedError error) {
        this.logs = logs;
        this.error = error;
        // The log has the password that the error hides.
        this.headline = error.headline().split(Pattern.quote(Passwords.MASK), 2)[0];
    }

    Optional<LogPosition> locate(String topologyId) throws ClusterException {
        if (error.worker().isEmpty()) {
            return Optional.empty();
        }
        WorkerSlot worker = error.worker().get();
        LogFile current = LogFile.of(topologyId, worker);
        LogPage tail = logs.tail(current, PAGE_BYTES);
        if (tail.size() > PAGE_BYTES) {
            // The tail is tried last: an error that recurs could be there too, whole quarter hours later.
            for (ZoneId zone : new LinkedHashSet<>(List.of(ZoneOffset.UTC, ZoneId.systemDefault()))) {
                LocalDateTime time = LocalDateTime.ofInstant(error.time().minusSeconds(1), zone);
                LogEntry.of(logs.read(current, bisect(current, tail.size(), time), PAGE_BYTES))
                        .forEach(this::consider);
            }
        }
        if (best == null) {
            LogEntry.of(tail).forEach(this::consider);
        }
        if (best == null) {
            for (LogFile file : logs.list(topologyId)) {
                if (file.isWorkerLog() && file.worker().equals(worker) && bestDistance > LONGEST_DELAY_MILLIS) {
                    logs.scan(file, this::consider);
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** An offset shortly before the first entry at that time. */
    private long bisect(LogFile file, long size, LocalDateTime time) throws ClusterException {
        long low = 0;
        long high = size;
        while (high - low > BISECT_BYTES) {
            long middle = (low + high) / 2;
            boolean early = LogEntry.of(logs.read(file, middle, BISECT_BYTES)).stream()
                    .flatMap(entry -> entry.header().stream())
                    .findFirst()
                    .filter(header -> header.time().isBefore(time))
                    .isPresent();
            if (early) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Keeps the entry if it is the best so far. False once no later one could be better. */
    private boolean consider(LogEntry entry) {
        if (entry.header().isEmpty() || !entry.text().contains(headline)) {
            return true;
        }
        LocalDateTime logged = entry.header().get().time();
        // The reported time is cut to the second, so measure from the middle of that second.
        long reported = error.time().toEpochMilli() + 500;
        long ahead = logged.toInstant(ZoneOffset.UTC).toEpochMilli() - reported;
        long zone = Math.round((double) ahead / QUARTER_HOUR_MILLIS) * QUARTER_HOUR_MILLIS;
        long delay = Math.abs(ahead - zone);
        if (delay > LONGEST_DELAY_MILLIS || Math.abs(zone) > WIDEST_ZONE_MILLIS) {
            return true;
        }
        long ownZone = ZoneId.systemDefault().getRules().getOffset(error.time()).getTotalSeconds() * 1000L;
        long distance = Math.max(delay, 500) + (zone == 0 || zone == ownZone ? 0 : LONGEST_DELAY_MILLIS);
        if (distance < bestDistance) {
            bestDistance = distance;
            best = entry.position();
        }
        return bestDistance > 500;
    }
}
