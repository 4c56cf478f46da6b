package dev.isobar.model.declaration;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * One {@code ${parameter}} in a drawing. An export can take a parameter as an argument only if the generator has written
 * every placeholder of that parameter as a plain value.
 *
 * @param written the card's properties, or the table's row, that it is in
 * @param key the property or column that it is in
 * @param ordinal how many placeholders come before it there
 */
public record Placeholder(String parameter, Map<Property, Value> written, String key, int ordinal) {
    /** What a parameter can be called. Flux names one item of a list with its index. */
    public static final String NAME = "[\\w.-]+(?:\\[\\d+])?";

    /** Group 1 is the parameter's name. */
    public static final Pattern PATTERN = Pattern.compile("\\$\\{(?:text:)?(" + NAME + ")}");

    public static List<String> namesIn(String text) {
        return PATTERN.matcher(text).results().map(found -> found.group(1)).toList();
    }
}
