package dev.isobar.cluster.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Cuts a log's bytes into lines that know their offsets. */
final class LineSplitter {
    private LineSplitter() {}

    /** The lines of {@code bytes[from, to)}, where {@code bytes[0]} is at {@code base} in the file. */
    static List<LogLine> split(byte[] bytes, int from, int to, long base) {
        List<LogLine> lines = new ArrayList<>();
        int start = from;
        while (start < to) {
            int lineBreak = nextBreak(bytes, start, to);
            int end = lineBreak < 0 ? to : lineBreak;
            int textEnd = end > start && bytes[end - 1] == '\r' ? end - 1 : end;
            lines.add(new LogLine(base + start, new String(bytes, start, textEnd - start, UTF_8)));
            start = end + 1;
        }
        return Collections.unmodifiableList(lines);
    }

    static int nextBreak(byte[] bytes, int from, int to) {
        for (int i = from; i < to; i++) {
            if (bytes[i] == '\n') {
                return i;
            }
        }
        return -1;
    }

    static int lastBreak(byte[] bytes) {
        int i = bytes.length - 1;
        while (i >= 0 && bytes[i] != '\n') {
            i--;
        }
        return i;
    }
}
