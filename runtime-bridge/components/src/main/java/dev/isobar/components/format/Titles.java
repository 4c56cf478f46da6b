package dev.isobar.components.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a field among column titles or JSON keys: by its exact name, or else by its letters and digits in any case. */
public final class Titles {
    private static final Pattern IGNORED = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}]");

    private final Map<String, List<Integer>> exact = new HashMap<>();
    private final Map<String, List<Integer>> loose = new HashMap<>();

    public Titles(List<String> titles) {
        for (int i = 0; i < titles.size(); i++) {
            exact.computeIfAbsent(titles.get(i), unused -> new ArrayList<>()).add(i);
            if (!normalized(titles.get(i)).isEmpty()) {
                loose.computeIfAbsent(normalized(titles.get(i)), unused -> new ArrayList<>())
                        .add(i);
            }
        }
    }

    /** The columns that this field could be, counted from 0. */
    public List<Integer> matches(String field) {
        List<Integer> found = exact.get(field);
        return found != null ? found : loose.getOrDefault(normalized(field), List.of());
    }

    /** Its letters and digits, in lower case. */
    public static String normalized(String name) {
        return IGNORED.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
