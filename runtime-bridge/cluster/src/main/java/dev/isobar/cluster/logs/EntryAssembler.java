package dev.isobar.cluster.logs;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Joins lines into entries, by Storm's layout {@code %d{yyyy-MM-dd HH:mm:ss.SSS} %c{1.} %t [%p] %msg%n}. */
final class EntryAssembler {
    /** A longer entry is split, and its rest has no header. */
    private static final int LONGEST_ENTRY = 1 << 16;

    private static final int CHUNK_BYTES = 1 << 18;
    private static final Pattern HEADER = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d\\.\\d{3}) (\\S+) (.{0,500}?) \\[(TRACE|DEBUG|INFO|WARN|ERROR|FATAL)] ?");
    private static final Pattern EXECUTOR_THREAD = Pattern.compile("Thread-\\d+-(.+)-executor\\[-?\\d+,? -?\\d+]");

    private final LogFile file;
    private final StringBuilder text = new StringBuilder();
    private Optional<LogEntry.Header> header = Optional.empty();
    private long offset = -1;

    EntryAssembler(LogFile file) {
        this.file = file;
    }

    /** Hands every entry of the text to the visitor, until it returns false. */
    static void scan(LogFile file, InputStream text, Predicate<LogEntry> visitor) throws IOException {
        EntryAssembler assembler = new EntryAssembler(file);
        byte[] chunk = new byte[CHUNK_BYTES];
        long base = 0;
        int held = 0;
        boolean more = true;
        while (more) {
            if (Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("it was cancelled");
            }
            held += text.readNBytes(chunk, held, chunk.length - held);
            more = held == chunk.length;
            int whole = more ? LineSplitter.lastBreak(chunk) + 1 : held;
            int used = whole == 0 ? held : whole;
            for (LogLine line : LineSplitter.split(chunk, 0, used, base)) {
                if (!assembler.add(line).map(visitor::test).orElse(true)) {
                    return;
                }
            }
            System.arraycopy(chunk, used, chunk, 0, held - used);
            held -= used;
            base += used;
        }
        boolean unused = assembler.finish().map(visitor::test).orElse(true);
    }

    /** Takes the next line, and returns the previous entry if this line starts a new one. */
    Optional<LogEntry> add(LogLine line) {
        Optional<LogEntry.Header> next = headerOf(line.text());
        if (offset >= 0 && next.isEmpty() && text.length() < LONGEST_ENTRY) {
            text.append('\n').append(line.text());
            return Optional.empty();
        }
        Optional<LogEntry> complete = finish();
        offset = line.offset();
        header = next;
        text.append(line.text());
        return complete;
    }

    /** Ends the current entry, and returns it. */
    Optional<LogEntry> finish() {
        if (offset < 0) {
            return Optional.empty();
        }
        LogEntry entry = new LogEntry(new LogPosition(file, offset), header, text.toString());
        offset = -1;
        text.setLength(0);
        return Optional.of(entry);
    }

    private static Optional<LogEntry.Header> headerOf(String line) {
        Matcher parts = HEADER.matcher(line);
        if (!parts.lookingAt()) {
            return Optional.empty();
        }
        Matcher executor = EXECUTOR_THREAD.matcher(parts.group(4));
        try {
            return Optional.of(new LogEntry.Header(
                    LocalDateTime.parse(parts.group(1) + "T" + parts.group(2)),
                    Level.valueOf(parts.group(5)),
                    parts.group(3),
                    parts.group(4),
                    executor.matches() ? Optional.of(executor.group(1)) : Optional.empty(),
                    line.substring(parts.end())));
        } catch (DateTimeParseException onlyLooksLikeATime) {
            return Optional.empty();
        }
    }
}
