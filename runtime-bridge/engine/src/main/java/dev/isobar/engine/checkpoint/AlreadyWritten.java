package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.State;
import java.util.BitSet;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * The fingerprints of the rows that a rolled-back run left in an append-only sink. Each fingerprint lets the sink skip one
 * row when the input is read again.
 */
final class AlreadyWritten {
    static final String ENTRIES = State.UNTABLED + "written ";

    private final long[] sorted;
    private final BitSet matched = new BitSet();

    /** Fingerprints that are also in this task's journal were matched before a restart, and start as used. */
    AlreadyWritten(Map<String, byte[]> checkpoint) {
        LongStream.Builder all = LongStream.builder();
        Fingerprints.visit(checkpoint, ENTRIES, (fingerprint, group) -> all.add(fingerprint));
        sorted = all.build().sorted().toArray();
        if (sorted.length > 0) {
            Fingerprints.visit(checkpoint, Journal.ENTRIES, (fingerprint, group) -> match(fingerprint));
        }
    }

    /** How many rows with this record's fingerprint are still to be skipped. */
    int count(RecordId id) {
        if (sorted.length == 0) {
            return 0;
        }
        long fingerprint = id.fingerprint();
        int first = firstUnmatched(fingerprint);
        return first < sorted.length && sorted[first] == fingerprint ? firstAtLeast(fingerprint, true) - first : 0;
    }

    /** Uses up one occurrence of the fingerprint, and returns whether there was any left. */
    boolean match(long fingerprint) {
        int first = firstUnmatched(fingerprint);
        boolean found = first < sorted.length && sorted[first] == fingerprint;
        if (found) {
            matched.set(first);
        }
        return found;
    }

    private int firstUnmatched(long fingerprint) {
        return matched.nextClearBit(firstAtLeast(fingerprint, false));
    }

    private int firstAtLeast(long fingerprint, boolean past) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < fingerprint || (past && sorted[middle] == fingerprint)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
