package dev.isobar.components.window;

import dev.isobar.components.state.State;
import dev.isobar.components.state.Table;
import dev.isobar.components.step.BadValueException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is remembered of one key in one slice of time: named cells, each checkpointed by itself. */
public final class Pane {
    private final State state;
    private final Table table;
    private final long end;
    private final List<?> key;
    private final Set<List<?>> names = new HashSet<>(2);

    Pane(State state, Table table, long end, List<?> key) {
        this.state = state;
        this.table = table;
        this.end = end;
        this.key = key;
    }

    /** The end of its slice. */
    public long end() {
        return end;
    }

    public @Nullable List<?> get(List<?> name) {
        return table.get(entry(name));
    }

    /** To be asked before a row's first change, if the row may add a cell. */
    public void requireRoom() throws BadValueException {
        state.requireRoom();
    }

    public void put(List<?> name, List<?> value) {
        names.add(name);
        table.put(entry(name), value);
    }

    public Set<List<?>> names() {
        return Collections.unmodifiableSet(names);
    }

    public Stream<List<?>> values() {
        return names.stream().map(this::get);
    }

    void restore(List<?> name) {
        names.add(name);
    }

    void discard() {
        names.forEach(name -> table.remove(entry(name)));
    }

    private List<?> entry(List<?> name) {
        return List.of(end, key, name);
    }
}
