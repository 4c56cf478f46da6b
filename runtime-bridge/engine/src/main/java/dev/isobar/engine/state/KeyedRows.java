package dev.isobar.engine.state;

import dev.isobar.api.Bytes;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows of many keys, packed to be the value of {@linkplain StateTable#putRows one entry}. Each row starts with its key's hash, so
 * a task that inherits the entry takes only the rows of its own key groups.
 */
public final class KeyedRows {
    /** Takes a row, which it may read or not. */
    public interface Visitor {
        void visit(long keyHash, boolean flag, Unpacker row);
    }

    private KeyedRows() {}

    public static void add(Packer rows, long keyHash, boolean flag, Packer row) {
        rows.hash(keyHash).count(2L * row.size() + (flag ? 1 : 0)).append(row);
    }

    public static void visit(Unpacker rows, Visitor visitor) {
        while (rows.hasMore()) {
            long keyHash = rows.hash();
            int header = rows.length();
            int end = rows.position() + (header >> 1);
            visitor.visit(keyHash, (header & 1) != 0, rows);
            rows.skip(end - rows.position());
        }
    }

    /** Puts some key groups' share of an entry into the heir's table, under a key that no other share and no later entry has. */
    static void inherit(List<?> key, Bytes rows, KeyGroups groups, StateTable heir) {
        Packer kept = new Packer();
        for (Unpacker all = new Unpacker(rows.toArray()); all.hasMore(); ) {
            long keyHash = all.hash();
            int header = all.length();
            Unpacker row = all.slice(header >> 1);
            if (groups.contains(KeyGroups.ofHash(keyHash))) {
                row.copyTo(kept.hash(keyHash).count(header));
            }
        }
        if (kept.size() > 0) {
            List<@Nullable Object> own = new ArrayList<>(key.subList(0, key.size() - 1));
            own.add(Hashes.of(List.of(key, groups.from(), groups.to())));
            heir.putRows(own, kept);
        }
    }
}
