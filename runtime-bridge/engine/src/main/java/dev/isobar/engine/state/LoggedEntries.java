package dev.isobar.engine.state;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;

/** Turns the entries of a state's logged tables, and of its packed table, into changes of the {@link SegmentLog} and back. */
final class LoggedEntries implements SegmentLog.LiveEntries {
    private record Copy(String table, Iterator<StateTable.Entry> entries) {}

    private final Map<String, StateTable> tables;
    private final Function<String, StateTable> named;
    private final PackedTable packed;
    private final Packer change = new Packer();
    private final Queue<Copy> copies = new ArrayDeque<>();
    private long tableBytes;

    LoggedEntries(Map<String, StateTable> tables, Function<String, StateTable> named, PackedTable packed) {
        this.named = named;
        this.tables = tables;
        this.packed = packed;
    }

    /** Writes the entry's value as a change, or its removal. */
    void note(String table, StateTable.Entry entry, Packer into) {
        if (entry.isRemoved() && entry.loggedBytes == 0) {
            return;
        }
        change.truncate(0);
        change.count(entry.group()).values(entry.key());
        if (!entry.isRemoved()) {
            change.values(entry.value());
        }
        SegmentLog.beginChange(into, table, change.size()).append(change);
        resize(entry, entry.isRemoved() ? 0 : change.size() + table.length() + SegmentLog.CHANGE_OVERHEAD);
    }

    void replay(String name, Unpacker stored) throws IOException {
        if (name.equals(PackedTable.NAME)) {
            packed.replay(stored);
            return;
        }
        StateTable table = named.apply(name);
        table.isLogged = true;
        int size = stored.remaining() + name.length() + SegmentLog.CHANGE_OVERHEAD;
        int group = stored.length();
        List<?> key = stored.values();
        StateTable.Entry replaced = table.forget(key);
        if (replaced != null) {
            resize(replaced, 0);
        }
        if (stored.hasMore()) {
            resize(table.restore(group, key, stored.values()), size);
        }
    }

    private void resize(StateTable.Entry entry, int size) {
        tableBytes += size - entry.loggedBytes;
        entry.loggedBytes = size;
    }

    @Override
    public long bytes() {
        return tableBytes + packed.liveBytes();
    }

    @Override
    public void beginCopy() {
        packed.beginCopy();
        tables.forEach((name, table) -> {
            if (table.isLogged) {
                copies.add(new Copy(name, table.entries().iterator()));
            }
        });
    }

    @Override
    public boolean copyMore(Packer into, int size) {
        for (; !copies.isEmpty(); copies.remove()) {
            Copy copy = copies.element();
            while (copy.entries.hasNext()) {
                if (into.size() >= size) {
                    return false;
                }
                note(copy.table, copy.entries.next(), into);
            }
        }
        return packed.copyMore(into, size);
    }
}
