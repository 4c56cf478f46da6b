package dev.isobar.model;

import java.util.List;

/**
 * Cards that are drawn together, and can be folded into one. It changes nothing that Storm gets.
 *
 * @param id its name, which no card has
 * @param cards the ids of cards and of uses of saved groups. Each is in one group at most
 */
public record Group(String id, List<String> cards, boolean folded) {
    public Group {
        cards = List.copyOf(cards);
    }

    public Group withCards(List<String> newCards) {
        return new Group(id, newCards, folded);
    }
}
