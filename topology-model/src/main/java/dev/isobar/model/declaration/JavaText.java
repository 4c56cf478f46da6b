package dev.isobar.model.declaration;

import java.util.List;
import java.util.Locale;

/** Writes text into Java source so that it stays text. */
public final class JavaText {
    private JavaText() {}

    public static String literal(String text) {
        return '"' + escape(text) + '"';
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
