package dev.isobar.engine.state;

import dev.isobar.api.StateStore;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.components.probe.StateSearch;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** A task's state: named tables, held in memory. Checkpoints are incremental, and write only the entries that have changed. */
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
    private final MessageDigest digest;

    public State() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    /** The state that a checkpoint's entries hold. */
    public static State of(Map<String, byte[]> checkpoint) {
        State state = new State();
        checkpoint.forEach((id, stored) -> {
            if (!id.startsWith(UNTABLED)) {
                ByteBuffer bytes = ByteBuffer.wrap(stored);
                List<?> header = Codec.decode(bytes);
                Name name = new Name(id, Arrays.copyOf(stored, bytes.position()));
                state.table((String) header.get(0))
                        .restore((Integer) header.get(2), (List<?>) header.get(1), Codec.decode(bytes))
                        .name = name;
            }
        });
        return state;
    }

    /**
     * Copies a new task's share of an earlier task's checkpoint: the entries of these key groups, and those with no group.
     * If two earlier tasks have an entry with the same id, the greater value wins.
     */
    public static void inherit(Map<String, byte[]> earlier, KeyGroups groups, Map<String, byte[]> into) {
        earlier.forEach((id, stored) -> {
            if (!id.startsWith(UNTABLED)) {
                int group = (Integer) Codec.decode(ByteBuffer.wrap(stored)).get(2);
                if (group == StateTable.NO_GROUP || groups.contains(group)) {
                    into.merge(
                            id,
                            stored,
                            (a, b) -> Arrays.equals(a, b) || ValueOrder.compare(value(a), value(b)) >= 0 ? a : b);
                }
            }
        });
    }

    private static List<?> value(byte[] stored) {
        ByteBuffer bytes = ByteBuffer.wrap(stored);
        Codec.decode(bytes);
        return Codec.decode(bytes);
    }

    public StateTable table(String name) {
        return tables.computeIfAbsent(name, unused -> new StateTable());
    }

    /** An estimate of the heap that keyed entries take. Other entries are bounded by the records in flight. */
    public long bytes() {
        long bytes = 0;
        for (StateTable table : tables.values()) {
            bytes += table.bytes();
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
        tables.forEach((title, table) -> {
            for (StateTable.Entry entry : table.takeChanged(now)) {
                if (!entry.isRemoved()) {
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
        return changes;
    }

    private Name name(String table, StateTable.Entry entry) {
        byte[] header = Codec.encode(new byte[0], List.of(table, entry.key(), entry.group()));
        return new Name(Base64.getEncoder().withoutPadding().encodeToString(digest.digest(header)), header);
    }
}
