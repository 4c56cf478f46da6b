package dev.isobar.app.operate.logs;

import dev.isobar.app.operate.monitor.LiveNumbers;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.LogViewerUnreachableException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.logs.LogBatch;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.cluster.logs.LogPosition;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WorkerSlot;
import java.util.List;
import java.util.Optional;

/**
 * The log entries that the pane has loaded. The methods that take {@link Logs} block on the cluster.
 *
 * @param page present if the entries are a contiguous part of one file
 * @param marked the entry to highlight and scroll to
 */
record LogExcerpt(Optional<LogPage> page, List<LogEntry> entries, Optional<LogPosition> marked, Note note) {
    static final LogExcerpt NONE = new LogExcerpt(Optional.empty(), List.of(), Optional.empty(), Note.NONE);

    private static final int PAGE_BYTES = 128 << 10;
    private static final int BYTES_BEFORE_ENTRY = 16 << 10;
    private static final int MOST_MATCHES = 1_000;

    /**
     * A message above the log. {@code unreachable} is the host, if the message is about a log viewer that cannot be
     * reached.
     */
    record Note(String text, Optional<String> unreachable) {
        static final Note NONE = of("");

        static Note of(String text) {
            return new Note(text, Optional.empty());
        }

        static Note of(ClusterException failure) {
            return new Note(
                    String.valueOf(failure.getMessage()),
                    failure instanceof LogViewerUnreachableException viewer
                            ? Optional.of(viewer.host())
                            : Optional.empty());
        }

        /** The text followed by the first failure. A log that does not exist yet is not counted as a failure. */
        static Note of(String text, List<ClusterException> failures) {
            return failures.stream()
                    .filter(failure -> !(failure instanceof NoSuchLogException))
                    .findFirst()
                    .map(Note::of)
                    .map(note -> new Note((text + " " + note.text()).strip(), note.unreachable()))
                    .orElse(of(text));
        }
    }

    static LogExcerpt of(LogBatch merged) {
        return new LogExcerpt(Optional.empty(), merged.entries(), Optional.empty(), Note.of("", merged.failures()));
    }

    static LogExcerpt tail(Logs logs, LogFile file) throws ClusterException {
        return of(logs.tail(file, PAGE_BYTES), Optional.empty());
    }

    static LogExcerpt at(Logs logs, LogPosition position) throws ClusterException {
        return of(
                logs.read(position.file(), Math.max(0, position.offset() - BYTES_BEFORE_ENTRY), PAGE_BYTES),
                Optional.of(position));
    }

    static LogExcerpt at(Logs logs, String topologyId, ReportedError error) throws ClusterException {
        Optional<LogPosition> found = logs.locate(topologyId, error);
        if (found.isPresent()) {
            return at(logs, found.get());
        }
        WorkerSlot worker = error.worker()
                .orElseThrow(() -> new ClusterException("Storm does not say which worker reported this error."));
        return tail(logs, LogFile.of(topologyId, worker))
                .with(Note.of("The error is no longer in this log. This is its end."));
    }

    static LogExcerpt search(Logs logs, String topologyId, LogFilter filter) throws ClusterException {
        LogBatch found = logs.search(topologyId, filter, MOST_MATCHES);
        int count = found.entries().size();
        String summary = "%s%s %s in all of the topology's logs.%s"
                .formatted(
                        found.more() ? "The newest " : "",
                        LiveNumbers.whole(count),
                        count == 1 ? "match" : "matches",
                        count == 0 ? "" : " Double-click one to see it in its log.");
        return of(found).with(Note.of(summary, found.failures()));
    }

    LogExcerpt earlier(Logs logs) throws ClusterException {
        LogPage now = page.orElseThrow();
        return of(logs.readBefore(now.file(), now.start(), PAGE_BYTES), Optional.empty());
    }

    LogExcerpt later(Logs logs) throws ClusterException {
        LogPage now = page.orElseThrow();
        LogPage next = logs.read(now.file(), now.end(), PAGE_BYTES);
        return next.lines().isEmpty() ? this : of(next, Optional.empty());
    }

    LogExcerpt with(Note next) {
        return new LogExcerpt(page, entries, marked, next);
    }

    List<EntryLine> lines(LogFilter filter) {
        return entries.stream()
                .filter(filter::matches)
                .flatMap(entry -> EntryLine.of(entry, marked.equals(Optional.of(entry.position())), page.isEmpty()))
                .toList();
    }

    private static LogExcerpt of(LogPage page, Optional<LogPosition> marked) {
        return new LogExcerpt(Optional.of(page), LogEntry.of(page), marked, Note.NONE);
    }
}
