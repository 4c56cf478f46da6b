package dev.isobar.components.redis;

import java.io.IOException;
import java.util.Locale;
import redis.clients.jedis.StreamEntryID;

/** Packs a stream entry's id into a position: 43 bits of milliseconds, which last until 2248, and 20 of sequence. */
final class EntryIds {
    private static final int SEQUENCE_BITS = 20;
    private static final long SEQUENCES = 1L << SEQUENCE_BITS;
    private static final long TIMES = Long.MAX_VALUE >> SEQUENCE_BITS;

    private EntryIds() {}

    static long position(String key, StreamEntryID id) throws IOException {
        if (id.getTime() >= TIMES || id.getSequence() >= SEQUENCES) {
            throw misfit(key, "the id " + id);
        }
        return id.getTime() << SEQUENCE_BITS | id.getSequence();
    }

    static StreamEntryID id(long position) {
        return new StreamEntryID(position >> SEQUENCE_BITS, position % SEQUENCES);
    }

    static IOException misfit(String key, String id) {
        return new IOException(String.format(
                Locale.ROOT,
                "The Redis stream %s has %s, which is too large to be a position. The first part must be below %,d"
                        + " and the second below %,d. Let Redis choose the ids, with XADD %s *",
                key,
                id,
                TIMES,
                SEQUENCES,
                key));
    }
}
