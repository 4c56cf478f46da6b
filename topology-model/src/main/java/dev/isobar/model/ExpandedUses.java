package dev.isobar.model;

import java.util.List;
import java.util.Optional;

/**
 * The uses of saved groups that a topology holds as ordinary cards, and what it takes to write them as they were drawn.
 *
 * @param wires the wires that were drawn from or to a use
 */
public record ExpandedUses(List<Entry> all, List<Wire> wires) {
    public static final ExpandedUses NONE = new ExpandedUses(List.of(), List.of());

    /**
     * One use.
     *
     * @param drawn the one card that stands for it in the file
     * @param cards the ids of the topology's cards that it became
     */
    public record Entry(Component drawn, List<String> cards) {
        public Entry {
            cards = List.copyOf(cards);
        }

        public String id() {
            return drawn.id();
        }
    }

    public ExpandedUses {
        all = List.copyOf(all);
        wires = List.copyOf(wires);
    }

    public Optional<Entry> named(String id) {
        return all.stream().filter(use -> use.id().equals(id)).findFirst();
    }

    /** The use that a card came from. */
    public Optional<Entry> around(String card) {
        return all.stream().filter(use -> use.cards().contains(card)).findFirst();
    }
}
