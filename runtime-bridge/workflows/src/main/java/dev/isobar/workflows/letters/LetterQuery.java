package dev.isobar.workflows.letters;

import dev.isobar.engine.redrive.ListedLetter;
import java.util.function.Predicate;

/**
 * Which dead letters to list, from the newest back.
 *
 * @param limit how many at most
 * @param maxBytes how much of the files to read at most, to the next page
 */
public record LetterQuery(Predicate<ListedLetter> wanted, int limit, long maxBytes) {
    public static final int USUAL_LIMIT = 10_000;
    public static final int USUAL_MEGABYTES = 32;

    public static LetterQuery of(Predicate<ListedLetter> wanted) {
        return new LetterQuery(wanted, USUAL_LIMIT, (long) USUAL_MEGABYTES << 20);
    }
}
