package dev.isobar.app.operate.logs;

import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogEntry;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One line of an entry.
 *
 * @param merged whether several workers' logs are shown together, so that the line must name its worker
 */
record EntryLine(LogEntry entry, boolean first, String written, boolean marked, boolean merged) {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("MM-dd HH:mm:ss.SSS", Locale.ROOT);
    private static final int LONGEST_SHOWN = 1_000;

    static Stream<EntryLine> of(LogEntry entry, boolean marked, boolean merged) {
        List<String> texts = entry.text().lines().toList();
        return IntStream.range(0, texts.size())
                .mapToObj(row -> new EntryLine(entry, row == 0, texts.get(row), marked, merged));
    }

    Level level() {
        return entry.header().map(LogEntry.Header::level).orElse(Level.INFO);
    }

    String shown() {
        String text = entry.header()
                .filter(header -> first)
                .map(this::brief)
                .orElse(written)
                .replace("\t", "    ");
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "…" : text;
    }

    /** Storm's layout spends most of a line on the logger and the thread before it comes to the message. */
    private String brief(LogEntry.Header header) {
        String source = header.component()
                .orElse(header.logger().substring(header.logger().lastIndexOf('.') + 1));
        WorkerSlot worker = entry.position().file().worker();
        String host = worker.host().matches("localhost|127\\.0\\.0\\.1")
                ? ""
                : worker.host().replaceFirst("(?i)\\.[a-z].*", "");
        return String.format(
                Locale.ROOT,
                "%s%s %-5s %-12s %s",
                TIME.format(header.time()),
                merged ? " " + host + ":" + worker.port() : "",
                header.level(),
                source,
                header.message());
    }
}
