package dev.isobar.components.file;

import dev.isobar.components.file.TextInput.Line;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file's numbered lines. A reader may look ahead and put lines back. */
final class NumberedLines {
    private final TextInput input;
    private final Deque<Line> putBack = new ArrayDeque<>();

    NumberedLines(TextInput input) {
        this.input = input;
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        if (!putBack.isEmpty()) {
            return putBack.pop();
        }
        long number = input.line();
        int next = input.read();
        if (next < 0) {
            return null;
        }
        for (; next >= 0 && next != '\n'; next = input.read()) {
            input.keep(next);
        }
        return input.take(number);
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
}
