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
 * Which cards of a new build take over the state of which cards of the previous build. Isobar computes this before it stops
 * the running topology, and the workers compute it again from the store.
 *
 * @param predecessors for each card whose state is carried over, its name in the previous build
 * @param conflicts the cards that must start fresh, because their state is incompatible with the edit
 */
public record Carryover(Map<String, String> predecessors, List<Conflict> conflicts) {
    /** The reason is a clause, such as {@code its window was 1m and is now 5m}. */
    public record Conflict(String card, String reason) {}

    /** Matches cards by id. A card renamed in a text editor has a new id, and is matched by its signature and sources. */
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

    /** Pairs the unmatched cards for which {@code same} gives exactly one partner in each direction. */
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
                                    .filter(other -> same.test(partners.get(0), other))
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

    /**
     * A new card beside a removed one may have been both renamed and edited. That is a conflict, so that state is not
     * dropped silently.
     */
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
