package dev.isobar.cluster.logs;

import java.util.List;
import java.util.stream.Collectors;

/**
 * Whole lines of a log. Read forward from {@code end}, or back from {@code start}.
 *
 * @param size of the whole file when it was read
 */
public record LogPage(LogFile file, long start, long end, long size, List<LogLine> lines) {

    public String text() {
        return lines.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    }
}
