package dev.isobar.model.check;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a misspelled one was probably meant to be. */
public final class NearestName {
    private static final int MAX_EDITS = 2;

    private NearestName() {}

    public static Optional<String> to(String wrong, Collection<String> names) {
        LevenshteinDistance distance = new LevenshteinDistance(Math.min(MAX_EDITS, wrong.length() / 2));
        Function<String, Integer> edits =
                name -> distance.apply(wrong.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
        return names.stream().filter(name -> edits.apply(name) >= 0).min(Comparator.comparing(edits));
    }
}
