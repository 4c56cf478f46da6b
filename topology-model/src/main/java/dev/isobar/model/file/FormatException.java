package dev.isobar.model.file;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A topology file that cannot be read. Its message has the form {@code file:line: reason}. */
public final class FormatException extends IOException {

    private static final Pattern INVISIBLE_SPACE = Pattern.compile("[ -]*+(?:[\\w.-]++:)?\\xA0");

    private final int line;
    private final String reason;

    public FormatException(Path file, int line, String reason) {
        super(file + ":" + line + ": " + reason);
        this.line = line;
        this.reason = reason;
    }

    /** Counted from 1. */
    public int line() {
        return line;
    }

    public String reason() {
        return reason;
    }

    /** For a YAML parser's error. Reports an invisible no-break space instead, where one is the likely cause. */
    public static FormatException notYaml(Path file, String text, int line, String problem) {
        // A parser notices a key that lacks its space only on a later line.
        List<String> lines = text.lines().limit(line).toList();
        return IntStream.range(0, lines.size())
                .filter(i -> INVISIBLE_SPACE.matcher(lines.get(i)).lookingAt())
                .mapToObj(i -> new FormatException(
                        file,
                        i + 1,
                        "This is not valid YAML: the line has a no-break space where it needs an ordinary one"))
                .findFirst()
                .orElseGet(() -> new FormatException(file, line, "This is not valid YAML: " + problem));
    }
}
