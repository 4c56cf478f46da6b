package dev.isobar.app.canvas.diagram;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Wire;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The cards, wires and notes that the user has picked. A note is known by its index. */
public record Selection(Set<String> cards, Set<Wire.Id> wires, Set<Integer> notes) {
    public static final Selection NONE = new Selection(Set.of(), Set.of(), Set.of());

    public Selection {
        cards = Set.copyOf(cards);
        wires = Set.copyOf(wires);
        notes = Set.copyOf(notes);
    }

    public static Selection of(String card) {
        return new Selection(Set.of(card), Set.of(), Set.of());
    }

    public static Selection of(Wire.Id wire) {
        return new Selection(Set.of(), Set.of(wire), Set.of());
    }

    public static Selection ofNote(int index) {
        return new Selection(Set.of(), Set.of(), Set.of(index));
    }

    public static Selection union(List<Selection> parts) {
        return new Selection(
                gather(parts, Selection::cards), gather(parts, Selection::wires), gather(parts, Selection::notes));
    }

    public int size() {
        return cards.size() + wires.size() + notes.size();
    }

    /** Whether a card or a note is selected. Wires cannot be moved. */
    public boolean isMovable() {
        return size() > wires.size();
    }

    public Optional<String> onlyCard() {
        return only(cards);
    }

    public Optional<Wire.Id> onlyWire() {
        return only(wires);
    }

    public Optional<Integer> onlyNote() {
        return only(notes);
    }

    public boolean contains(Selection other) {
        return cards.containsAll(other.cards) && wires.containsAll(other.wires) && notes.containsAll(other.notes);
    }

    public Selection plus(Selection other) {
        return union(List.of(this, other));
    }

    /** Removes {@code other} if all of it is selected, and otherwise adds it. */
    public Selection toggle(Selection other) {
        return contains(other)
                ? keep(
                        card -> !other.cards.contains(card),
                        wire -> !other.wires.contains(wire),
                        note -> !other.notes.contains(note))
                : plus(other);
    }

    public Selection keep(Predicate<String> card, Predicate<Wire.Id> wire, Predicate<Integer> note) {
        return new Selection(
                cards.stream().filter(card).collect(toSet()),
                wires.stream().filter(wire).collect(toSet()),
                notes.stream().filter(note).collect(toSet()));
    }

    private <T> Optional<T> only(Set<T> kind) {
        return size() == 1 ? kind.stream().findFirst() : Optional.empty();
    }

    private static <T> Set<T> gather(List<Selection> parts, Function<Selection, Set<T>> kind) {
        return parts.stream().flatMap(part -> kind.apply(part).stream()).collect(toSet());
    }
}
