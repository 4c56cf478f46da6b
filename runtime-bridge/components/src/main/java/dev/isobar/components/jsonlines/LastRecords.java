package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/**
 * The last whole records of a {@link LineFile}. A record with no line end is still being written, and is left out.
 *
 * @param header the first record of a CSV file; otherwise empty
 */
public record LastRecords(String header, List<String> records, String extent) {
    /** Where a record is in the file. */
    private record Span(long start, long end) {}

    public static LastRecords ofJsonLines(Path file, int limit) throws IOException {
        return read(file, limit, false);
    }

    public static LastRecords ofCsv(Path file, int limit) throws IOException {
        return read(file, limit, true);
    }

    /** Scans from the start, since only that tells a line end from a line break inside quotes. */
    private static LastRecords read(Path file, int limit, boolean csv) throws IOException {
        if (Files.notExists(file)) {
            return new LastRecords("", List.of(), "There is no such file yet.");
        } else if (!Files.isRegularFile(file)) {
            throw new IOException(file + " is a folder, a pipe or a device, which cannot be read back");
        }
        ReadableSink.checkSize(file);
        Span header = new Span(0, 0);
        Deque<Span> last = new ArrayDeque<>();
        long total = 0;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] buffer = new byte[1 << 16];
            boolean quoted = false;
            long start = 0;
            long position = 0;
            for (int count; (count = in.read(buffer)) > 0; position += count) {
                for (int i = 0; i < count; i++) {
                    quoted ^= csv && buffer[i] == '"';
                    if (buffer[i] == '\n' && !quoted) {
                        Span span = new Span(start, position + i + 1);
                        if (csv && start == 0) {
                            header = span;
                        } else {
                            total++;
                            keep(span, last, limit);
                        }
                        start = span.end();
                    }
                }
            }
        }
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            List<String> records = new ArrayList<>();
            for (Span span : last) {
                records.add(text(in, span));
            }
            return new LastRecords(text(in, header), records, extent(records.size(), total));
        }
    }

    private static void keep(Span span, Deque<Span> last, int limit) {
        last.add(span);
        while (!last.isEmpty()
                && (last.size() > limit || span.end() - last.getFirst().start() > WrittenRows.MAX_CHARS)) {
            last.removeFirst();
        }
    }

    private static String text(RandomAccessFile in, Span span) throws IOException {
        byte[] bytes = new byte[(int) Math.min(WrittenRows.MAX_CHARS, span.end() - span.start())];
        in.seek(span.start());
        in.readFully(bytes);
        return new String(bytes, UTF_8);
    }

    private static String extent(int shown, long total) {
        String all = WrittenRows.count(total, "row");
        return shown == total
                ? "The file has " + all + "."
                : String.format(Locale.ROOT, "The last %,d of %s.", shown, all);
    }
}
