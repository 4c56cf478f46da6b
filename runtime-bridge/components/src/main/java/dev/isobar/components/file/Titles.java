package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a field among column titles or JSON keys: by its exact name, or else by its letters and digits in any case. */
public final class Titles {
    private static final Pattern IGNORED = Pattern.compile("[^\\p{L}\\p{M}\\p{Nd}]");

    private final List<String> titles;
    private final Map<String, List<Integer>> exact = new HashMap<>();
    private final Map<String, List<Integer>> loose = new HashMap<>();

    public Titles(List<String> titles) {
        this.titles = titles;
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

    /** The field's column, or -1 if there is none. */
    int indexOf(String field) throws BadValueException {
        List<Integer> found = matches(field);
        if (found.size() > 1) {
            throw new BadValueException("it could be column " + (found.get(0) + 1) + " or column " + (found.get(1) + 1)
                    + ". Rename one of them");
        }
        return found.isEmpty() ? -1 : found.get(0);
    }

    private static String normalized(String name) {
        return IGNORED.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
    }

    /** Keeps the last {@link Titles}, because nearly every record has the same titles as the previous one. */
    static final class Cache {
        private Titles last = new Titles(List.of());

        Titles of(List<String> titles) {
            if (!last.titles.equals(titles)) {
                last = new Titles(titles);
            }
            return last;
        }
    }
}
