package dev.isobar.components.probe.protocol;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses one text for {@link WorkerJson}. The text may come from anyone's topology, so its depth is limited. */
final class WorkerJsonReader {
    /** The characters that have a short escape, and at the same places the letters of those escapes. */
    static final String ESCAPED = "\"\\/\b\f\n\r\t";

    static final String ESCAPES = "\"\\/bfnrt";

    private static final int MAX_DEPTH = 100;
    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    private final String text;
    private final Matcher number;
    private int at;

    WorkerJsonReader(String text) {
        this.text = text;
        this.number = NUMBER.matcher(text);
    }

    @Nullable
    Object document() {
        Object value = value(0);
        skipSpace();
        if (at < text.length()) {
            throw unexpected();
        }
        return value;
    }

    private @Nullable Object value(int depth) {
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("The JSON is nested more than " + MAX_DEPTH + " deep");
        }
        if (take("\"")) {
            return restOfString();
        }
        if (take("{")) {
            return restOfObject(depth);
        }
        if (take("[")) {
            return restOfList(depth);
        }
        if (take("true")) {
            return true;
        }
        if (take("false")) {
            return false;
        }
        return take("null") ? null : number();
    }

    private Map<String, @Nullable Object> restOfObject(int depth) {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        if (!take("}")) {
            do {
                expect("\"");
                String name = restOfString();
                expect(":");
                members.put(name, value(depth + 1));
            } while (take(","));
            expect("}");
        }
        return members;
    }

    private List<@Nullable Object> restOfList(int depth) {
        List<@Nullable Object> items = new ArrayList<>();
        if (!take("]")) {
            do {
                items.add(value(depth + 1));
            } while (take(","));
            expect("]");
        }
        return items;
    }

    private String restOfString() {
        StringBuilder string = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) {
            string.append(c == '\\' ? unescape(next()) : c);
        }
        return string.toString();
    }

    private char unescape(char letter) {
        if (letter == 'u' && at + 4 <= text.length()) {
            at += 4;
            return (char) HexFormat.fromHexDigits(text, at - 4, at);
        }
        int escape = ESCAPES.indexOf(letter);
        if (escape < 0) {
            throw unexpected();
        }
        return ESCAPED.charAt(escape);
    }

    private Number number() {
        if (!number.region(at, text.length()).lookingAt()) {
            throw unexpected();
        }
        at = number.end();
        if (number.group(1) != null || number.group(2) != null) {
            return Double.valueOf(number.group());
        }
        return Long.valueOf(number.group());
    }

    private char next() {
        if (at == text.length()) {
            throw unexpected();
        }
        return text.charAt(at++);
    }

    private boolean take(String token) {
        skipSpace();
        boolean found = text.startsWith(token, at);
        at += found ? token.length() : 0;
        return found;
    }

    private void expect(String token) {
        if (!take(token)) {
            throw unexpected();
        }
    }

    private void skipSpace() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private IllegalArgumentException unexpected() {
        return new IllegalArgumentException("The text stops being JSON at character " + at);
    }
}
