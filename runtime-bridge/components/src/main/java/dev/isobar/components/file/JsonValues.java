package dev.isobar.components.file;

import dev.isobar.components.file.TextInput.Line;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The items of a JSON array, or JSON values that follow one another, wherever their lines break. It only pairs brackets and
 * leaves parsing to others, so that a bad item whose brackets pair up costs no other, and an array of any size takes the memory of one item.
 */
final class JsonValues {
    private final TextInput input;
    private boolean inArray;

    JsonValues(TextInput input) {
        this.input = input;
    }

    /** Null at the end. */
    @Nullable
    Line next() throws IOException {
        for (int next; (next = input.read()) >= 0; ) {
            if (next == (inArray ? ']' : '[')) {
                inArray = !inArray;
            } else if (next != ',' && !Character.isWhitespace(next)) {
                return value(next);
            }
        }
        boolean cutOff = inArray;
        inArray = false;
        return cutOff
                ? new Line(input.line(), "", false, "the array has no end, so the file may have been cut off")
                : null;
    }

    private Line value(int first) throws IOException {
        long line = input.line();
        int depth = 0;
        boolean inString = false;
        boolean escaped = false;
        for (int next = first; next >= 0; next = input.read()) {
            if (!inString && depth == 0 && (next == ',' || next == '\n' || (next == ']' && inArray))) {
                inArray &= next != ']';
                return input.take(line);
            }
            input.keep(next);
            if (inString) {
                // No string goes over a line break, so a lost quote spoils no more than its own line.
                inString = next != '\n' && (escaped || next != '"');
                escaped = inString && !escaped && next == '\\';
            } else if (next == '"') {
                inString = true;
            } else if (next == '{' || next == '[') {
                depth++;
            } else if ((next == '}' || next == ']') && --depth <= 0) {
                return input.take(line);
            }
        }
        return input.take(line);
    }
}
