package dev.isobar.compiler.simulation;

import java.util.List;

/**
 * How one build of a drawing differs from the others.
 *
 * @param tasksSeed decides each card's number of tasks
 * @param renames whether about half of the cards have other names
 * @param adds whether it has more cards: filters that pass everything, and a count with its own sink
 * @param damages whether it is a bad build, which computes wrong values and too many rows. It writes no key
 *     that a good one would not, since a rollback only overwrites
 * @param rejects whether it is a faulty build, whose sources, first steps and steps after windows reject records that they should not
 */
record Edition(int tasksSeed, boolean renames, boolean adds, boolean damages, boolean rejects) {
    static final Edition FAULTY = new Edition(1, false, false, false, true);
    static final Edition ADDING = new Edition(2, false, true, false, false);
    static final Edition FIRST = new Edition(0, false, false, false, false);
    static final Edition RENAMING = new Edition(1, true, false, false, false);
    static final Edition BAD = new Edition(1, false, false, true, false);
    static final List<Edition> GOOD = List.of(FIRST, RENAMING, ADDING);

    private static final String RENAMED = "-renamed";

    /** What a card is called in the first edition. */
    static String firstName(String name) {
        return name.replace(RENAMED, "");
    }

    /** A stateless step has no lasting id, so under a new name it would keep a record that is under way once more. */
    String name(String card) {
        return renames && card.hashCode() % 2 == 0 && !card.startsWith(RandomDrawing.REJECTING) ? card + RENAMED : card;
    }
}
