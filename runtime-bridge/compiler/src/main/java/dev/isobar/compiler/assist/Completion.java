package dev.isobar.compiler.assist;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that could be typed at the caret.
 *
 * @param name what the typed letters are matched with
 * @param label as a list shows it, such as {@code startsWith(String)}
 * @param detail the type of its value, or a class's package
 * @param insert replaces the word before the caret
 * @param imported the import that it needs
 */
public record Completion(String name, String label, String detail, String insert, Optional<TextEdit> imported) {
    static Completion of(String name, String detail) {
        return new Completion(name, name, detail, name, Optional.empty());
    }

    /** Whether a name starts with the typed letters in any case, or its words do, as {@code toUpperCase} for {@code tUC}. */
    public static boolean matches(String name, String typed) {
        if (name.regionMatches(true, 0, typed, 0, typed.length())) {
            return true;
        }
        int at = 0;
        for (int i = 0; i < typed.length(); i++) {
            char letter = typed.charAt(i);
            int found = i > 0 && Character.isUpperCase(letter) ? name.indexOf(letter, at) : at;
            if (found < 0 || found >= name.length() || name.charAt(found) != letter) {
                return false;
            }
            at = found + 1;
        }
        return true;
    }

    /** The edits that choosing it makes. */
    public List<TextEdit> edits(String text, int caret) {
        String written = text.startsWith("(", caret) ? insert.replaceFirst("\\(\\)?$", "") : insert;
        return Stream.concat(
                        imported.stream(), Stream.of(new TextEdit(JavaTokens.startOfWord(text, caret), caret, written)))
                .sorted(Comparator.comparingInt(TextEdit::start))
                .toList();
    }
}
