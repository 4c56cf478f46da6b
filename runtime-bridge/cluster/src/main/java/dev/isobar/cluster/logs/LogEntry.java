package dev.isobar.cluster.logs;

import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One event of a log, with the lines that follow it, such as a stack trace.
 *
 * @param header absent for lines that are not in Storm's layout, and for the rest of an entry that began before
 * @param text every line as it was written, without the last line break
 */
public record LogEntry(LogPosition position, Optional<Header> header, String text) {

    /**
     * What Storm's layout puts before the message.
     *
     * @param time by the worker's clock, in a zone that the log does not name
     * @param component whose executor wrote it
     * @param message to the end of the first line
     */
    public record Header(
            LocalDateTime time,
            Level level,
            String logger,
            String thread,
            Optional<String> component,
            String message) {}

    /** The entries of a page. */
    public static List<LogEntry> of(LogPage page) {
        EntryAssembler assembler = new EntryAssembler(page.file());
        List<LogEntry> entries = new ArrayList<>();
        page.lines().forEach(line -> assembler.add(line).ifPresent(entries::add));
        assembler.finish().ifPresent(entries::add);
        return entries;
    }
}
