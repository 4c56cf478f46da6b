package dev.isobar.compiler.javac;

import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;

/** A part of a text, counted in {@code char}s as javac and the editor both count. */
public record TextRange(int start, int end) {
    public static TextRange all(String text) {
        return new TextRange(0, text.length());
    }

    /** What javac would underline. */
    public static TextRange of(Diagnostic<?> error) {
        int start = (int) (error.getStartPosition() < 0 ? error.getPosition() : error.getStartPosition());
        return new TextRange(start, Math.max(start, (int) error.getEndPosition()));
    }

    /** A line, counted from 1, without its indent. One beyond the end stands for the last. */
    public static TextRange ofLine(String text, int line) {
        return Pattern.compile("(?m)^[ \\t]*(.*)")
                .matcher(text)
                .results()
                .limit(Math.max(1, line))
                .reduce((earlier, later) -> later)
                .map(found -> new TextRange(found.start(1), found.end(1)))
                .orElse(all(text));
    }

    public String in(String text) {
        return text.substring(start, end);
    }

    public boolean contains(int offset) {
        return start <= offset && offset < end;
    }

    public TextRange moved(int by) {
        return new TextRange(start + by, end + by);
    }

    public TextRange within(String text) {
        return new TextRange(Math.max(0, Math.min(start, text.length())), Math.max(0, Math.min(end, text.length())));
    }

    /**
     * The same part in another version of the text, such as one with its parameters filled in or its operators
     * rewritten. Such changes keep the order of the parts. Empty if the part itself was changed.
     */
    public Optional<TextRange> follow(String from, String to) {
        int common = Math.min(from.length(), to.length());
        if (end <= common && from.regionMatches(0, to, 0, end)) {
            return Optional.of(this);
        }
        int tail = from.length() - start;
        if (tail <= common && from.regionMatches(start, to, to.length() - tail, tail)) {
            return Optional.of(moved(to.length() - from.length()));
        }
        Pattern part = Pattern.compile(
                "(?<!\\p{javaJavaIdentifierPart})" + Pattern.quote(in(from)) + "(?!\\p{javaJavaIdentifierPart})");
        long earlier = part.matcher(from)
                .results()
                .filter(found -> found.start() < start)
                .count();
        return part.matcher(to)
                .results()
                .filter(found -> start < end)
                .skip(earlier)
                .findFirst()
                .map(found -> new TextRange(found.start(), found.end()));
    }
}
