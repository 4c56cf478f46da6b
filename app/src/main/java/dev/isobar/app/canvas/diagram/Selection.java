package dev.isobar.app.canvas.diagram;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Wire;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The cards and wires that the user has picked. */
public record Selection(Set<String> cards, Set<Wire.Id> wires) {
    public static final Selection NONE = new Selection(Set.of(), Set.of());

    public Selection {
        cards = Set.copyOf(cards);
        wires = Set.copyOf(wires);
    }

    public static Selection of(String card) {
        return new Selection(Set.of(card), Set.of());
    }

    public static Selection of(Wire.Id wire) {
        return new Selection(Set.of(), Set.of(wire));
    }

    public int size() {
        return cards.size() + wires.size();
    }

    public Optional<String> onlyCard() {
        return size() == 1 ? cards.stream().findFirst() : Optional.empty();
    }

    public Optional<Wire.Id> onlyWire() {
        return size() == 1 ? wires.stream().findFirst() : Optional.empty();
    }

    public Selection plus(Selection other) {
        return new Selection(
                Stream.concat(cards.stream(), other.cards.stream()).collect(toSet()),
                Stream.concat(wires.stream(), other.wires.stream()).collect(toSet()));
    }

    /** Without {@code other} where all of that is selected, else with it. */
    public Selection toggle(Selection other) {
        return plus(other).equals(this)
                ? keep(card -> !other.cards.contains(card), wire -> !other.wires.contains(wire))
                : plus(other);
    }

    public Selection keep(Predicate<String> card, Predicate<Wire.Id> wire) {
        return new Selection(
                cards.stream().filter(card).collect(toSet()),
                wires.stream().filter(wire).collect(toSet()));
    }
}
