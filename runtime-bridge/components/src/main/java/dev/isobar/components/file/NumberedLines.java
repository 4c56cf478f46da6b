package dev.isobar.components.file;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file's numbered lines. A reader may look ahead and put lines back. */
final class NumberedLines implements Closeable {
    static final int MAX_CHARS = 1_000_000;

    /** A line without its line break. An oversized line is truncated. */
    record Line(long number, String text, boolean tooLong) {}

    private final Reader reader;
    private final char[] buffer = new char[1 << 15];
    private final Deque<Line> putBack = new ArrayDeque<>();
    private int position;
    private int limit;
    private long number;
    private boolean afterReturn;

    NumberedLines(InputStream in, String encoding) throws IOException {
        reader = new InputStreamReader(
                BOMInputStream.builder().setInputStream(in).get(), Charset.forName(encoding));
    }

    /** Null at the end. Not {@code readLine}, which would hold a line of any length in memory. */
    @Nullable
    Line next() throws IOException {
        if (!putBack.isEmpty()) {
            return putBack.pop();
        }
        StringBuilder text = new StringBuilder();
        boolean ended = false;
        while (!ended && fill()) {
            char c = buffer[position++];
            ended = c == '\r' || (c == '\n' && !afterReturn);
            afterReturn = c == '\r';
            if (c != '\r' && c != '\n' && text.length() <= MAX_CHARS) {
                text.append(c);
            }
        }
        if (!ended && text.isEmpty()) {
            return null;
        }
        boolean tooLong = text.length() > MAX_CHARS;
        return new Line(++number, tooLong ? text.substring(0, 1_000) : text.toString(), tooLong);
    }

    /** The next line that is not blank. */
    @Nullable
    Line nextWithText() throws IOException {
        Line line = next();
        while (line != null && line.text().isBlank() && !line.tooLong()) {
            line = next();
        }
        return line;
    }

    /** These become the next lines, in their order. */
    void putBack(List<Line> lines) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            putBack.push(lines.get(i));
        }
    }

    private boolean fill() throws IOException {
        if (position >= limit) {
            position = 0;
            limit = reader.read(buffer);
        }
        return position < limit;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
