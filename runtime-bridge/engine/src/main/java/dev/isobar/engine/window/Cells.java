package dev.isobar.engine.window;

import dev.isobar.api.window.Pane;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.StateTable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pane whose cells are entries of a table. */
final class Cells implements Pane {
    private final StateTable table;
    private final long end;
    private final List<?> key;
    private final int group;
    private final Map<List<?>, StateTable.Entry> cells = new HashMap<>(2);

    /** The cell whose name is empty, once it has been looked up. Each row changes that of an aggregate. */
    private StateTable.@Nullable Entry unnamed;

    Cells(StateTable table, long end, List<?> key) {
        this.table = table;
        this.end = end;
        this.key = key;
        this.group = KeyGroups.ofKey(key);
    }

    int group() {
        return group;
    }

    @Override
    public List<?> key() {
        return key;
    }

    @Override
    public long end() {
        return end;
    }

    @Override
    public @Nullable List<?> get(List<?> name) {
        StateTable.Entry cell = cell(name);
        return cell == null ? null : cell.value();
    }

    @Override
    public void put(List<?> name, List<?> value) {
        StateTable.Entry cell = cell(name);
        if (cell == null) {
            cells.put(name, table.put(group, List.of(end, key, name), value));
        } else {
            cell.set(value);
        }
    }

    private StateTable.@Nullable Entry cell(List<?> name) {
        if (!name.isEmpty()) {
            return cells.get(name);
        }
        if (unnamed == null) {
            unnamed = cells.get(name);
        }
        return unnamed;
    }

    @Override
    public Set<List<?>> names() {
        return Collections.unmodifiableSet(cells.keySet());
    }

    @Override
    public Stream<List<?>> values() {
        return cells.values().stream().map(StateTable.Entry::value);
    }

    long changedAt() {
        return cells.values().stream()
                .mapToLong(StateTable.Entry::changedAt)
                .max()
                .orElse(StateSearch.UNCHANGED);
    }

    void restore(List<?> name, StateTable.Entry cell) {
        cells.put(name, cell);
    }

    void discard() {
        cells.values().forEach(cell -> table.remove(cell.key()));
    }
}
