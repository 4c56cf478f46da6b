package dev.isobar.engine.deployment;

import static java.util.stream.Collectors.joining;

import dev.isobar.engine.deployment.Manifest.Card;
import dev.isobar.engine.deployment.Manifest.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which cards of a new build go on from which of the build before. Isobar works it out before it stops anything, and the
 * workers do so again from what the store holds.
 *
 * @param predecessors for the name of each card that has its state carried, the name that it had
 * @param conflicts the cards that must start fresh, since their state cannot follow the edit
 */
public record Carryover(Map<String, String> predecessors, List<Conflict> conflicts) {
    /** The reason is a clause, such as {@code its window was 1m and is now 5m}. */
    public record Conflict(String card, String reason) {}

    /** A card is known by its id. One that was renamed in a text editor is known by its signature and its sources. */
    public static Carryover between(Manifest before, Manifest now) {
        Map<String, Card> matched = new HashMap<>();
        match(before, now, matched, (old, card) -> old.id().equals(card.id()));
        match(before, now, matched, (old, card) -> old.role() == Role.SOURCE && isAlike(old, card));
        match(
                before,
                now,
                matched,
                (old, card) -> old.role() != Role.SOURCE
                        && isAlike(old, card)
                        && Set.copyOf(old.sources()).equals(formerNames(card.sources(), matched)));

        Map<String, String> predecessors = new HashMap<>();
        List<Conflict> conflicts = new ArrayList<>();
        for (Card card : now.cards()) {
            Card old = matched.get(card.name());
            String reason = old == null ? possibleRename(before, card, matched) : differences(old, card);
            if (!reason.isEmpty()) {
                conflicts.add(new Conflict(card.name(), reason));
            } else if (old != null) {
                predecessors.put(card.name(), old.name());
            }
        }
        return new Carryover(Map.copyOf(predecessors), List.copyOf(conflicts));
    }

    /** Pairs the cards that are still free, where each has just one partner. */
    private static void match(Manifest before, Manifest now, Map<String, Card> matched, BiPredicate<Card, Card> same) {
        List<Card> free = now.cards().stream()
                .filter(card -> !matched.containsKey(card.name()))
                .toList();
        List<Card> left = unmatched(before, matched).toList();
        for (Card card : free) {
            List<Card> partners =
                    left.stream().filter(old -> same.test(old, card)).toList();
            if (partners.size() == 1
                    && free.stream()
                                    .filter(rival -> same.test(partners.get(0), rival))
                                    .count()
                            == 1) {
                matched.put(card.name(), partners.get(0));
            }
        }
    }

    private static Stream<Card> unmatched(Manifest before, Map<String, Card> matched) {
        Set<Card> taken = new HashSet<>(matched.values());
        return before.cards().stream().filter(old -> !taken.contains(old));
    }

    private static boolean isAlike(Card old, Card card) {
        return old.role() == card.role() && old.signature().equals(card.signature());
    }

    private static Set<String> formerNames(List<String> names, Map<String, Card> matched) {
        return names.stream()
                .map(name -> matched.containsKey(name) ? matched.get(name).name() : "")
                .collect(Collectors.toSet());
    }

    /** A card that was both renamed and edited by hand must not start from nothing unasked. */
    private static String possibleRename(Manifest before, Card card, Map<String, Card> matched) {
        String gone = unmatched(before, matched)
                .filter(old -> old.role() == card.role() && card.role() != Role.REPLAY_FILTER)
                .map(Card::name)
                .collect(joining(", "));
        return gone.isEmpty() ? "" : "it is new, and does not fit the state of " + gone + ", which is gone";
    }

    private static String differences(Card old, Card card) {
        String changes = Stream.concat(old.signature().keySet().stream(), card.signature().keySet().stream())
                .distinct()
                .sorted()
                .filter(label -> !setting(old, label).equals(setting(card, label)))
                .map(label -> "its %s was %s and is now %s".formatted(label, setting(old, label), setting(card, label)))
                .collect(joining("; "));
        return changes.isEmpty() && old.role() != card.role() ? "it is another kind of card now" : changes;
    }

    private static String setting(Card card, String label) {
        String value = card.signature().getOrDefault(label, "");
        return value.isEmpty() ? "not set" : value;
    }
}
