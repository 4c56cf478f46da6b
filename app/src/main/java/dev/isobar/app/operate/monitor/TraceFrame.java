package dev.isobar.app.operate.monitor;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of a stack trace that may be in the user's own code. */
public record TraceFrame(String className, String file, int line) {
    private static final Pattern FORM = Pattern.compile(
            "\\s+at (?:\\S*/)?([\\p{L}_$][\\p{L}\\p{N}_$.]*)\\.[^.(]+\\(([\\p{L}\\p{N}_$]+\\.java):(\\d{1,7})\\)");
    private static final List<String> NOT_THE_USERS = List.of(
            "java.",
            "javax.",
            "jdk.",
            "sun.",
            "clojure.",
            "org.apache.storm.",
            "dev.isobar.api.",
            "dev.isobar.engine.",
            "dev.isobar.components.");

    /** Empty for any other line, and for a frame of the JDK, of Storm or of a built-in component. */
    public static Optional<TraceFrame> in(String line) {
        Matcher form = FORM.matcher(line);
        return form.lookingAt() && NOT_THE_USERS.stream().noneMatch(form.group(1)::startsWith)
                ? Optional.of(new TraceFrame(form.group(1), form.group(2), Integer.parseInt(form.group(3))))
                : Optional.empty();
    }

    /** Its file below a root of sources, such as {@code com/example/Parse.java}. */
    public String path() {
        return className.substring(0, className.lastIndexOf('.') + 1).replace('.', '/') + file;
    }

    public String place() {
        return file + ":" + line;
    }
}
