package dev.isobar.model.declaration;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Writes text into Java source so that it stays text. */
public final class JavaText {
    /** A class file holds a string in at most 65,535 bytes, of which a character takes up to three. */
    private static final int LONGEST_CONSTANT = 20_000;

    private JavaText() {}

    /** A text that is too long for one constant is joined from several at run time. */
    public static String literal(String text) {
        if (text.length() <= LONGEST_CONSTANT) {
            return '"' + escape(text) + '"';
        }
        List<String> parts = new ArrayList<>(List.of(literal("")));
        for (int from = 0; from < text.length(); from += LONGEST_CONSTANT) {
            parts.add(literal(text.substring(from, Math.min(text.length(), from + LONGEST_CONSTANT))));
        }
        return call("String.join", parts);
    }

    /** Safe between the quotes of a string, a character or a text block. */
    public static String escape(String text) {
        StringBuilder out = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\'' || c == '\\') {
                out.append('\\').append(c);
            } else if (c < ' ') {
                // Not a Unicode escape, which javac would turn back into a line break before it reads the string.
                out.append(String.format(Locale.ROOT, "\\%03o", (int) c));
            } else if (c < 0x7f || Character.isLetterOrDigit(c)) {
                out.append(c);
            } else {
                out.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            }
        }
        return out.toString();
    }

    /** A call with each argument on a line of its own. */
    public static String call(String callee, List<String> arguments) {
        return callee + "(\n" + String.join(",\n", arguments).indent(8).stripTrailing() + ")";
    }
}
