package dev.isobar.cluster.probe;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Words that a tuple must all have, in any case. A word such as {@code origin=sfo} or {@code city="New York"} is that field's
 * whole value.
 */
public record TupleFilter(List<String> words) {
    public static final TupleFilter NONE = new TupleFilter(List.of());

    private static final Pattern WORD = Pattern.compile("([^\\s\"=]+=)?\"([^\"]*)\"(?!\\S)|\\S+");

    public static TupleFilter parse(String text) {
        return new TupleFilter(WORD.matcher(text)
                .results()
                .map(word -> word.group(2) == null
                        ? word.group()
                        : Objects.requireNonNullElse(word.group(1), "") + word.group(2))
                .toList());
    }

    public boolean matches(TappedTuple tuple) {
        return words.stream().allMatch(word -> has(tuple, word));
    }

    /** The whole values that it asks for, by their places among these fields. Workers can search only for those. */
    SortedMap<Integer, String> wholeValues(List<String> fields) {
        SortedMap<Integer, String> values = new TreeMap<>();
        words.stream()
                .filter(word -> fieldOf(word, fields) >= 0)
                .forEach(word -> values.put(fieldOf(word, fields), valueOf(word)));
        return values;
    }

    private static boolean has(TappedTuple tuple, String word) {
        List<TappedTuple.Value> values = tuple.values();
        int field = fieldOf(word, tuple.fields());
        if (field >= 0) {
            return field < values.size() && values.get(field).text().equalsIgnoreCase(valueOf(word));
        }
        String sought = word.toLowerCase(Locale.ROOT);
        return values.stream()
                .anyMatch(value -> value.text().toLowerCase(Locale.ROOT).contains(sought));
    }

    private static int fieldOf(String word, List<String> fields) {
        int equals = word.indexOf('=');
        return equals > 0 ? fields.indexOf(word.substring(0, equals)) : -1;
    }

    private static String valueOf(String word) {
        return word.substring(word.indexOf('=') + 1);
    }
}
