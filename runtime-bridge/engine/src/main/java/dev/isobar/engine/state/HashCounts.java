package dev.isobar.engine.state;

import java.util.function.LongConsumer;

/** A number for each of many 64-bit hashes, in one array, so that an entry is no object. Absent hashes have 0. */
public final class HashCounts {
    /** A hash and its number in turn. A slot is free if its number is 0. */
    private long[] slots;

    private int size;

    public HashCounts(int expected) {
        slots = new long[4 * Integer.highestOneBit(Math.max(2, expected + expected / 2))];
    }

    public int size() {
        return size;
    }

    public long get(long hash) {
        return slots[find(hash) + 1];
    }

    public void put(long hash, long number) {
        set(find(hash), hash, number);
    }

    /** Returns the new number. */
    public long add(long hash, long amount) {
        int at = find(hash);
        long sum = slots[at + 1] + amount;
        set(at, hash, sum);
        return sum;
    }

    private void set(int at, long hash, long number) {
        long before = slots[at + 1];
        slots[at] = hash;
        slots[at + 1] = number;
        if (before == 0 && number != 0 && ++size > slots.length / 3) {
            grow();
        } else if (before != 0 && number == 0) {
            size--;
            closeGap(at);
        }
    }

    public void forEachHash(LongConsumer action) {
        for (int at = 0; at < slots.length; at += 2) {
            if (slots[at + 1] != 0) {
                action.accept(slots[at]);
            }
        }
    }

    private int find(long hash) {
        int at = home(hash);
        while (slots[at + 1] != 0 && slots[at] != hash) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }

    /** The lowest bits of a key's hash are its key group, and so are alike in one task. */
    private int home(long hash) {
        return (int) (hash >>> 24) & (slots.length - 2);
    }

    /** Moves back the entries that a search would no longer reach. */
    private void closeGap(int freed) {
        int mask = slots.length - 1;
        int gap = freed;
        for (int at = (gap + 2) & mask; slots[at + 1] != 0; at = (at + 2) & mask) {
            if (((at - home(slots[at])) & mask) >= ((at - gap) & mask)) {
                slots[gap] = slots[at];
                slots[gap + 1] = slots[at + 1];
                slots[at + 1] = 0;
                gap = at;
            }
        }
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != 0) {
                int to = find(old[from]);
                slots[to] = old[from];
                slots[to + 1] = old[from + 1];
            }
        }
    }
}
