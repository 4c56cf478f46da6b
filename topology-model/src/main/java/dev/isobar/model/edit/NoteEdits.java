package dev.isobar.model.edit;

import dev.isobar.model.Note;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Changes to a drawing's notes, each of which is known by its index. */
public final class NoteEdits {
    private NoteEdits() {}

    public static Edit add(Note note) {
        return new Edit("Add note", topology -> topology.withNotes(Edits.plus(topology.notes(), note)));
    }

    public static Edit setText(int index, String text) {
        return change("Change note", Set.of(index), note -> Stream.of(new Note(text, note.position())));
    }

    public static Edit move(Set<Integer> indexes, int dx, int dy) {
        return change("Move", indexes, note -> Stream.of(note.moved(dx, dy)));
    }

    public static Edit delete(Set<Integer> indexes) {
        return change("Delete", indexes, note -> Stream.empty());
    }

    private static Edit change(String name, Set<Integer> indexes, Function<Note, Stream<Note>> change) {
        return new Edit(
                name,
                topology ->
                        topology.withNotes(IntStream.range(0, topology.notes().size())
                                .boxed()
                                .flatMap(index -> indexes.contains(index)
                                        ? change.apply(topology.notes().get(index))
                                        : Stream.of(topology.notes().get(index)))
                                .toList()));
    }
}
