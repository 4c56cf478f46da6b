package dev.isobar.model;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of the two numbers of a component's parallelism. */
public enum ParallelismField {
    EXECUTORS("executors", Component.MAX_EXECUTORS),
    TASKS("tasks", Component.MAX_TASKS);

    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([\\w.-]+)}");

    private final String key;
    private final int max;

    ParallelismField(String key, int max) {
        this.key = key;
        this.max = max;
    }

    /** Its spelling in the topology file. */
    public String key() {
        return key;
    }

    public int max() {
        return max;
    }

    /** Empty unless the text is a whole number from 1 to {@link #max()}. */
    public OptionalInt number(String text) {
        return text.matches("0*[1-9]\\d{0,8}") && Integer.parseInt(text) <= max
                ? OptionalInt.of(Integer.parseInt(text))
                : OptionalInt.empty();
    }

    /** The name in text that is nothing but {@code ${name}}. */
    public static Optional<String> parameterIn(String text) {
        return Optional.of(PARAMETER.matcher(text)).filter(Matcher::matches).map(use -> use.group(1));
    }
}
