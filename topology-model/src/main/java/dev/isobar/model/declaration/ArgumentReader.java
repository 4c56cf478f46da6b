package dev.isobar.model.declaration;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the spelling of an {@link Argument}. */
final class ArgumentReader {
    private static final int MAX_DEPTH = 20;

    private final String text;
    private int at;

    ArgumentReader(String text) {
        this.text = text.strip();
    }

    Argument whole() {
        if (text.isEmpty() || "\"@[{(".indexOf(text.charAt(0)) < 0) {
            return new Argument.Word(text);
        }
        Argument argument = value(0, "");
        if (skipSpace()) {
            throw fault("Nothing can follow");
        }
        return argument;
    }

    private Argument value(int depth, String ends) {
        if (depth > MAX_DEPTH) {
            throw fault("Brackets nest more than " + MAX_DEPTH + " deep after");
        }
        if (take('"')) {
            return quoted();
        }
        if (take('@')) {
            return new Argument.Reference(word(ends));
        }
        if (take('[')) {
            return new Argument.Items(upTo(']', () -> value(depth + 1, ",]")));
        }
        if (take('(')) {
            return new Argument.Several(upTo(')', () -> value(depth + 1, ",)")));
        }
        if (take('{')) {
            return new Argument.Entries(upTo('}', () -> {
                Argument key = value(depth + 1, ",:}");
                expect(':');
                return new Argument.Entry(key, value(depth + 1, ",}"));
            }));
        }
        return new Argument.Word(word(ends));
    }

    private <T> List<T> upTo(char closer, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        if (!take(closer)) {
            do {
                items.add(item.get());
            } while (take(','));
            expect(closer);
        }
        return List.copyOf(items);
    }

    private String word(String ends) {
        int start = at;
        while (at < text.length() && ends.indexOf(text.charAt(at)) < 0) {
            // A parameter or a secret has a colon and a brace of its own.
            at = text.startsWith("${", at) ? Math.max(at, text.indexOf('}', at)) + 1 : at + 1;
        }
        if (start == at) {
            throw fault("A value is missing after");
        }
        return text.substring(start, at).strip();
    }

    private Argument quoted() {
        StringBuilder inside = new StringBuilder();
        while (at < text.length() && text.charAt(at) != '"') {
            char c = text.charAt(at++);
            if (c == '\\') {
                int escape = at < text.length() ? "\"\\nt".indexOf(text.charAt(at++)) : -1;
                if (escape < 0) {
                    throw fault("Write \\\\ for the backslash at the end of");
                }
                c = "\"\\\n\t".charAt(escape);
            }
            inside.append(c);
        }
        expect('"');
        return new Argument.Quoted(inside.toString());
    }

    private boolean skipSpace() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at < text.length();
    }

    private boolean take(char wanted) {
        boolean found = skipSpace() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char wanted) {
        if (!take(wanted)) {
            throw fault("A " + wanted + " is missing after");
        }
    }

    private IllegalArgumentException fault(String lead) {
        return new IllegalArgumentException(
                lead + " " + text.substring(Math.max(0, at - 40), at).strip()
                        + ". Plain text that starts with a bracket, a quote or @ goes in double quotes");
    }
}
