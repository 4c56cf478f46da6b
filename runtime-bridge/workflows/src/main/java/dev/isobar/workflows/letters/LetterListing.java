package dev.isobar.workflows.letters;

import dev.isobar.engine.redrive.ListedLetter;
import java.util.List;

/**
 * A topology's dead letters.
 *
 * @param causes the largest first
 * @param whole false if older letters were left unread
 * @param failures why some files could not be read, a sentence each
 */
public record LetterListing(List<CauseGroup> causes, boolean whole, List<String> failures) {
    public static final LetterListing EMPTY = new LetterListing(List.of(), true, List.of());

    public List<ListedLetter> letters() {
        return causes.stream().flatMap(cause -> cause.letters().stream()).toList();
    }
}
