package dev.isobar.engine.state;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Store;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that one task remembers: named tables, held in memory. A checkpoint costs by what has changed since the last. */
public final class State {
    /** Each task may have one entry for each of this many bytes of its worker's heap. */
    private static final long HEAP_PER_ENTRY = 1_024;

    /** An entry in the store. A busy one is in every checkpoint, and this is dear to make. */
    static final class Name {
        /** A digest, since a key can be longer than a database will index. */
        private final String id;

        /** Its table and key, with which its bytes begin. */
        private final byte[] heading;

        private Name(String id, byte[] heading) {
            this.id = id;
            this.heading = heading;
        }
    }

    private final Map<String, Table> tables = new HashMap<>();
    private final long limit;
    private final MessageDigest digest;

    State(long limit) {
        this.limit = limit;
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }

    /** The state that a store's entries hold. */
    public static State of(Map<String, byte[]> checkpoint) {
        State state = new State(Runtime.getRuntime().maxMemory() / HEAP_PER_ENTRY);
        checkpoint.forEach((id, stored) -> {
            ByteBuffer bytes = ByteBuffer.wrap(stored);
            List<?> heading = Codec.decode(bytes);
            Name name = new Name(id, Arrays.copyOf(stored, bytes.position()));
            state.table((String) heading.get(0)).restore((List<?>) heading.get(1), Codec.decode(bytes)).name = name;
        });
        return state;
    }

    /** A new list of a row's values, to be remembered. It refuses the objects that only the user's own code can emit. */
    public static List<@Nullable Object> select(Row row, List<String> fields) throws BadValueException {
        List<@Nullable Object> values = row.select(fields);
        for (int i = 0; i < values.size(); i++) {
            if (!Codec.knows(values.get(i))) {
                throw new BadValueException(fields.get(i) + ": a "
                        + requireNonNull(values.get(i)).getClass().getName() + " cannot be checkpointed");
            }
        }
        return values;
    }

    public Table table(String name) {
        return tables.computeIfAbsent(name, unused -> new Table());
    }

    public long size() {
        long size = 0;
        for (Table table : tables.values()) {
            size += table.size();
        }
        return size;
    }

    /** To be asked before an entry is added for a record, so that the record is refused and the worker lives. */
    public void requireRoom() throws BadValueException {
        if (size() >= limit) {
            throw new BadValueException(
                    "this task already remembers " + limit
                            + " entries, the most for its heap. Give the step more executors and workers, or the workers more memory");
        }
    }

    /** What has changed since the last call. */
    public Store.Changes takeChanges() {
        Store.Changes changes = new Store.Changes(new HashMap<>(), new HashSet<>());
        tables.forEach((title, table) -> {
            for (Table.Entry entry : table.takeChanged()) {
                if (!entry.isRemoved()) {
                    if (entry.name == null) {
                        entry.name = name(title, entry.key());
                        changes.removed().remove(entry.name.id);
                    }
                    changes.written().put(entry.name.id, Codec.encode(entry.name.heading, entry.value()));
                } else if (entry.name != null) {
                    changes.removed().add(entry.name.id);
                }
            }
        });
        return changes;
    }

    private Name name(String table, List<?> key) {
        byte[] heading = Codec.encode(new byte[0], List.of(table, key));
        return new Name(Base64.getEncoder().withoutPadding().encodeToString(digest.digest(heading)), heading);
    }
}
