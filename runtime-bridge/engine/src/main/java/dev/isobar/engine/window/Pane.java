package dev.isobar.engine.window;

import dev.isobar.api.BadValueException;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.Table;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is remembered of one key in one slice of time: named cells, each checkpointed by itself. */
public final class Pane {
    private final State state;
    private final Table table;
    private final long end;
    private final List<?> key;
    private final Map<List<?>, Table.Entry> cells = new HashMap<>(2);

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
        Table.Entry cell = cells.get(name);
        return cell == null ? null : cell.value();
    }

    /** To be asked before a row's first change, if the row may add a cell. */
    public void requireRoom() throws BadValueException {
        state.requireRoom();
    }

    public void put(List<?> name, List<?> value) {
        Table.Entry cell = cells.get(name);
        if (cell == null) {
            cells.put(name, table.put(List.of(end, key, name), value));
        } else {
            cell.set(value);
        }
    }

    public Set<List<?>> names() {
        return Collections.unmodifiableSet(cells.keySet());
    }

    public Stream<List<?>> values() {
        return cells.values().stream().map(Table.Entry::value);
    }

    void restore(List<?> name, Table.Entry cell) {
        cells.put(name, cell);
    }

    void discard() {
        cells.values().forEach(cell -> table.remove(cell.key()));
    }
}
