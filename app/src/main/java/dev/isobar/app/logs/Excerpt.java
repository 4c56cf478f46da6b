package dev.isobar.app.logs;

import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.LogPage;
import dev.isobar.cluster.logs.LogPosition;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.ReportedError;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of a log that is in view. Its factories use the cluster. */
record Excerpt(Optional<LogPage> page, List<Line> lines, String note) {
    static final Excerpt NONE = new Excerpt(Optional.empty(), List.of(), "");

    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final int PAGE_BYTES = 128 << 10;
    private static final int BYTES_BEFORE_ERROR = 16 << 10;

    /** One line. It has the level of its entry, and is {@code marked} in the entry that the user came for. */
    record Line(String written, String shown, Level level, boolean marked) {}

    /** The end of a file, or of the first worker's log where none is chosen. */
    static Excerpt tail(Watched watched, Optional<LogFile> chosen) throws ClusterException {
        Logs logs = watched.cluster().logs();

        Optional<LogFile> file = chosen.isPresent()
                ? chosen
                : logs.list(watched.topology().id()).stream()
                        .filter(LogFile::isWorkerLog)
                        .findFirst();
        return file.isEmpty() ? NONE : of(logs.tail(file.get(), PAGE_BYTES), -1, "");
    }

    static Excerpt at(Watched watched, ReportedError error) throws ClusterException {
        Logs logs = watched.cluster().logs();
        String id = watched.topology().id();
        Optional<LogPosition> found = logs.locate(id, error);
        if (found.isEmpty()) {
            LogFile file = LogFile.of(
                    id,
                    error.worker()
                            .orElseThrow(() ->
                                    new ClusterException("Storm does not say which worker reported this error.")));
            return of(logs.tail(file, PAGE_BYTES), -1, "The error is no longer in this log. This is its end.");
        }
        LogPosition position = found.get();
        return of(
                logs.read(position.file(), Math.max(0, position.offset() - BYTES_BEFORE_ERROR), PAGE_BYTES),
                position.offset(),
                "");
    }

    Excerpt earlier(Logs logs) throws ClusterException {
        LogPage now = page.orElseThrow();
        return of(logs.readBefore(now.file(), now.start(), PAGE_BYTES), -1, "");
    }

    Excerpt later(Logs logs) throws ClusterException {
        LogPage now = page.orElseThrow();
        LogPage next = logs.read(now.file(), now.end(), PAGE_BYTES);
        return next.lines().isEmpty() ? this : of(next, -1, "");
    }

    Excerpt withNote(String text) {
        return new Excerpt(page, lines, text);
    }

    Optional<LogFile> file() {
        return page.map(LogPage::file);
    }

    private static Excerpt of(LogPage page, long markedOffset, String note) {
        List<Line> lines = LogEntry.of(page).stream()
                .flatMap(entry -> linesOf(entry, entry.position().offset() == markedOffset))
                .toList();
        return new Excerpt(Optional.of(page), lines, note);
    }

    private static Stream<Line> linesOf(LogEntry entry, boolean marked) {
        Level level = entry.header().map(LogEntry.Header::level).orElse(Level.INFO);
        List<String> texts = entry.text().lines().toList();
        return IntStream.range(0, texts.size())
                .mapToObj(row -> new Line(
                        texts.get(row),
                        entry.header()
                                .filter(header -> row == 0)
                                .map(Excerpt::brief)
                                .orElse(texts.get(row)),
                        level,
                        marked));
    }

    /** Storm's layout spends most of a line on the logger and the thread before it comes to the message. */
    private static String brief(LogEntry.Header header) {
        String source = header.component()
                .orElse(header.logger().substring(header.logger().lastIndexOf('.') + 1));
        return String.format(
                Locale.ROOT, "%s %-5s %-12s %s", TIME.format(header.time()), header.level(), source, header.message());
    }
}
