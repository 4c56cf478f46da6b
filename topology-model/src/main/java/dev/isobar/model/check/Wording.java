package dev.isobar.model.check;

import java.util.Collection;

/** Phrases that several checks share. */
final class Wording {
    private Wording() {}

    /** Such as "The input has a, b", or "The input has none". */
    static String listing(String lead, Collection<String> names) {
        return lead + " " + (names.isEmpty() ? "none" : String.join(", ", names));
    }
}
