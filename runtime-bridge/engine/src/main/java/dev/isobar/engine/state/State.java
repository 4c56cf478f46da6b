package dev.isobar.engine.state;

import dev.isobar.api.Bytes;
import dev.isobar.api.StateStore;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.components.probe.StateSearch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/**
 * A task's state: named tables. Checkpoints are incremental, and write only the entries that have changed. An entry of a
 * plain table is an entry of the store. The tables that grow with the keys share a {@link SegmentLog}.
 */
public final class State {
    /** The id prefix of checkpoint entries that belong to no table. */
    public static final String UNTABLED = "#";

    /** An entry's id and header in the store. Cached, because they are costly to compute and a hot entry is in every checkpoint. */
    static final class Name {
        /** A digest, since a key can be longer than a database will index. */
        private final String id;

        /** The encoded table, key and key group, with which the stored bytes begin. */
        private final byte[] header;

        private Name(String id, byte[] header) {
            this.id = id;
            this.header = header;
        }
    }

    private final Map<String, StateTable> tables = new HashMap<>();

    /** The same tables. Their size is asked for each record. */
    private final List<StateTable> tableList = new ArrayList<>();

    private final StateMemory memory;
    private final SegmentLog log = new SegmentLog();
    private final Packer logged = new Packer();
    private final PackedTable packed;
    private final LoggedEntries live;
    private final List<Runnable> beforeCheckpoint = new ArrayList<>();
    private final MessageDigest digest;
    private long reserved;

    public State() {
        this(StateMemory.heapOnly());
    }

    private State(StateMemory memory) {
        this.memory = memory;
        this.packed = new PackedTable(memory, logged);
        this.live = new LoggedEntries(tables, this::table, packed);
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    /** The state of a checkpoint that is all in memory. */
    public static State of(Map<String, byte[]> checkpoint) {
        try {
            return of(checkpoint, ids -> checkpoint, StateMemory.heapOnly());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The state that a checkpoint's entries and segments hold. */
    public static State of(Map<String, byte[]> checkpoint, Segments segments, StateMemory memory) throws IOException {
        State state = new State(memory);
        checkpoint.forEach((id, stored) -> {
            if (isOfATable(id)) {
                ByteBuffer bytes = ByteBuffer.wrap(stored);
                List<?> header = Codec.decode(bytes);
                Name name = new Name(id, Arrays.copyOf(stored, bytes.position()));
                state.table((String) header.get(0))
                        .restore((Integer) header.get(2), (List<?>) header.get(1), Codec.decode(bytes))
                        .name = name;
            }
        });
        state.log.restore(checkpoint, segments, state.live::replay);
        return state;
    }

    private static boolean isOfATable(String id) {
        return !id.startsWith(UNTABLED) && !id.startsWith(StateStore.BULK);
    }

    /**
     * Copies a new task's share of an earlier task's checkpoint: the entries of these key groups, and those with no group.
     * If two earlier tasks have an entry with the same id, the greater value wins.
     */
    public static void inherit(
            Map<String, byte[]> earlier,
            Segments segments,
            KeyGroups groups,
            Map<String, byte[]> into,
            Segments.Writer writer)
            throws IOException {
        SegmentLog.inherit(earlier, segments, groups, into, writer);
        State shares = new State();
        earlier.forEach((id, stored) -> {
            if (isOfATable(id)) {
                List<?> header = Codec.decode(ByteBuffer.wrap(stored));
                int group = (Integer) header.get(2);
                if (group == StateTable.MANY_GROUPS) {
                    KeyedRows.inherit(
                            (List<?>) header.get(1), (Bytes) value(stored).get(0), groups, shares.table((String)
                                    header.get(0)));
                } else if (group == StateTable.NO_GROUP || groups.contains(group)) {
                    into.merge(
                            id,
                            stored,
                            (a, b) -> Arrays.equals(a, b) || ValueOrder.compare(value(a), value(b)) >= 0 ? a : b);
                }
            }
        });
        into.putAll(shares.takeChanges().written());
    }

    /** The same, for checkpoints that are all in memory. */
    public static void inherit(Map<String, byte[]> earlier, KeyGroups groups, Map<String, byte[]> into) {
        try {
            inherit(earlier, ids -> earlier, groups, into, into::put);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<?> value(byte[] stored) {
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        Codec.decode(bytes);
        return Codec.decode(bytes);
    }

    public StateTable table(String name) {
        return tables.computeIfAbsent(name, unused -> {
            tableList.add(new StateTable());
            return tableList.get(tableList.size() - 1);
        });
    }

    /** A table whose entries all have a key group, and may be many. */
    public StateTable loggedTable(String name) {
        StateTable table = table(name);
        table.isLogged = true;
        // Format 1 has them as entries of the store. The next checkpoint moves them to the log.
        table.entries().stream().filter(entry -> entry.name != null).forEach(entry -> entry.set(entry.value()));
        return table;
    }

    /** Whether it grows on the disk once its share of the heap is used. */
    public boolean canSpill() {
        return packed.size() > 0 && tables.values().stream().noneMatch(table -> table.bytes() > 0);
    }

    /** How large the packed table's part of the next checkpoint is so far. */
    public long unsavedBytes() {
        return logged.size() + packed.unsavedBytes();
    }

    PackedTable packedTable() {
        return packed;
    }

    /** For an operator that gathers changes, and puts them into a table only when they are to be saved. */
    public void beforeEachCheckpoint(Runnable action) {
        beforeCheckpoint.add(action);
    }

    /** Counts heap that an operator holds outside the keyed entries. A negative number gives it back. */
    public void reserve(long bytes) {
        reserved += bytes;
    }

    /** An estimate of the heap that keyed entries take. Other entries are bounded by the records in flight. */
    public long bytes() {
        long bytes = reserved + memory.onHeap();
        for (int i = 0; i < tableList.size(); i++) {
            bytes += tableList.get(i).bytes();
        }
        return bytes;
    }

    /** What has changed since the last call, in collections that the caller may add to. */
    public StateStore.Changes takeChanges() {
        return takeChanges(StateSearch.UNCHANGED);
    }

    /** The same, and notes the time in each changed entry. */
    public StateStore.Changes takeChanges(long now) {
        StateStore.Changes changes = new StateStore.Changes(new HashMap<>(), new HashSet<>());
        beforeCheckpoint.forEach(Runnable::run);
        tables.forEach((title, table) -> {
            for (StateTable.Entry entry : table.takeChanged(now)) {
                if (table.isLogged) {
                    live.note(title, entry, logged);
                    if (entry.name != null) {
                        changes.removed().add(entry.name.id);
                        entry.name = null;
                    }
                } else if (!entry.isRemoved()) {
                    if (entry.name == null) {
                        entry.name = name(title, entry);
                        changes.removed().remove(entry.name.id);
                    }
                    changes.written().put(entry.name.id, Codec.encode(entry.name.header, entry.value()));
                } else if (entry.name != null) {
                    changes.removed().add(entry.name.id);
                }
            }
        });
        packed.noteUnsaved();
        log.append(logged, live, changes);
        logged.clear();
        return changes;
    }

    private Name name(String table, StateTable.Entry entry) {
        byte[] header = Codec.encode(new byte[0], List.of(table, entry.key(), entry.group()));
        return new Name(Base64.getEncoder().withoutPadding().encodeToString(digest.digest(header)), header);
    }
}
