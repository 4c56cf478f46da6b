package dev.isobar.engine.state;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A hash table of byte strings in one buffer: first the slots, then the entries. A slot has 32 bits of the key's hash and
 * the entry's offset. An entry has its room, its length, the time of its last change, and its bytes, which start with its key.
 */
final class Shard {
    /** The offset of no entry. */
    static final int ABSENT = 0;

    private static final int LENGTH = 4;
    private static final int CHANGED_AT = 8;
    private static final int HEADER = 16;

    /** The lowest bit of an entry's room, which is a multiple of 8. */
    private static final int UNSAVED = 1;

    private static final int FIRST_SLOTS = 8;

    private final StateMemory memory;
    private StateMemory.Block block = new StateMemory.Block(ByteBuffer.allocate(0), null);
    private ByteBuffer bytes = block.bytes();
    private int slots;
    private int end;
    private int size;
    private long liveRoom;

    /** No entry expires before this. */
    long earliestExpiry = Long.MAX_VALUE;

    Shard(StateMemory memory) {
        this.memory = memory;
    }

    int size() {
        return size;
    }

    /** The offset of the entry that starts with the key, whose bytes are then in {@code found}. */
    int find(int hash, Packer key, int keyLength, Packer found) {
        if (size == 0) {
            return ABSENT;
        }
        for (int slot = home(hash); ; slot = after(slot)) {
            long held = bytes.getLong(slot * Long.BYTES);
            if (held == 0) {
                return ABSENT;
            }
            if ((int) (held >>> 32) == hash) {
                found.truncate(0);
                read((int) held, found);
                if (found.startsWith(key, keyLength)) {
                    return (int) held;
                }
            }
        }
    }

    /** Reads the hash's first slot. */
    int touchSlot(int hash) {
        return size == 0 ? 0 : bytes.getInt(home(hash) * Long.BYTES);
    }

    /** The offset of the first entry with this hash, which is nearly always that of its key. */
    int likelyEntry(int hash) {
        if (size == 0) {
            return ABSENT;
        }
        for (int slot = home(hash); ; slot = after(slot)) {
            long held = bytes.getLong(slot * Long.BYTES);
            if (held == 0 || (int) (held >>> 32) == hash) {
                return (int) held;
            }
        }
    }

    /** Reads the two cache lines that a small entry may lie in. */
    int touch(int entry) {
        return bytes.get(entry) + bytes.get(Math.min(entry + 5 * Long.BYTES, end - 1));
    }

    void read(int entry, Packer into) {
        into.append(bytes, entry + HEADER, length(entry));
    }

    /** 0 for an entry that has been removed. */
    int length(int entry) {
        return bytes.getInt(entry + LENGTH);
    }

    long changedAt(int entry) {
        return bytes.getLong(entry + CHANGED_AT);
    }

    boolean fits(int entry, int length) {
        return entry != ABSENT && HEADER + length <= room(entry);
    }

    void write(int entry, Packer content, long now) {
        bytes.putInt(entry + LENGTH, content.size()).putLong(entry + CHANGED_AT, now);
        content.copyTo(bytes, entry + HEADER);
    }

    /** Returns whether the entry was saved until now. */
    boolean markUnsaved(int entry) {
        int room = bytes.getInt(entry);
        bytes.putInt(entry, room | UNSAVED);
        return (room & UNSAVED) == 0;
    }

    void markSaved(int entry) {
        bytes.putInt(entry, room(entry));
    }

    boolean hasRoom(int length) {
        return roomFor(length) <= bytes.capacity() - end && 10L * size < 7L * slots;
    }

    /** Returns the offset of a new entry, for which there must be room. */
    int add(int hash, int length) {
        int entry = end;
        bytes.putInt(entry, roomFor(length));
        link(hash, entry);
        return entry;
    }

    private void link(int hash, int entry) {
        int slot = home(hash);
        while (bytes.getLong(slot * Long.BYTES) != 0) {
            slot = after(slot);
        }
        bytes.putLong(slot * Long.BYTES, (long) hash << 32 | entry);
        end += room(entry);
        liveRoom += room(entry);
        size++;
    }

    void remove(int hash, int entry) {
        int gap = home(hash);
        while ((int) bytes.getLong(gap * Long.BYTES) != entry) {
            gap = after(gap);
        }
        // Moves back the slots that a search would no longer reach.
        for (int slot = after(gap); bytes.getLong(slot * Long.BYTES) != 0; slot = after(slot)) {
            long held = bytes.getLong(slot * Long.BYTES);
            if (Math.floorMod(slot - home((int) (held >>> 32)), slots) >= Math.floorMod(slot - gap, slots)) {
                bytes.putLong(gap * Long.BYTES, held);
                gap = slot;
            }
        }
        bytes.putLong(gap * Long.BYTES, 0).putInt(entry + LENGTH, 0);
        liveRoom -= room(entry);
        size--;
    }

    /** Whether removals have left most of the buffer unused. */
    boolean isSparse() {
        return bytes.capacity() > 8 * liveRoom;
    }

    /** Moves the entries to a buffer with half as much room again, and room for one of this length. That changes their offsets. */
    void rebuild(int length) throws IOException {
        boolean isEmpty = size == 0 && length == 0;
        int newSlots = isEmpty ? 0 : FIRST_SLOTS + (int) (2.2 * size);
        long needed = isEmpty ? 0 : (long) newSlots * Long.BYTES + (liveRoom + roomFor(length)) * 3 / 2;
        if (needed > Integer.MAX_VALUE - 8) {
            throw new IOException(
                    "Its state is as large as one task's can be, so its source is held back and nothing is"
                            + " lost. Redeploy with more tasks");
        }
        StateMemory.Block old = block;
        int oldSlots = slots;
        block = memory.allocate((int) needed);
        bytes = block.bytes();
        slots = newSlots;
        end = first();
        size = 0;
        liveRoom = 0;
        for (int slot = 0; slot < oldSlots; slot++) {
            long held = old.bytes().getLong(slot * Long.BYTES);
            if (held != 0) {
                bytes.put(end, old.bytes(), (int) held, old.bytes().getInt((int) held) & ~UNSAVED);
                link((int) (held >>> 32), end);
            }
        }
        memory.release(old);
    }

    /** The entries lie from here up to {@link #end}, the removed ones too. */
    int first() {
        return slots * Long.BYTES;
    }

    int next(int entry) {
        return entry + room(entry);
    }

    int end() {
        return end;
    }

    private int room(int entry) {
        return bytes.getInt(entry) & ~UNSAVED;
    }

    /** With some to spare, so that a value that grows is seldom moved. */
    private static int roomFor(int length) {
        return (HEADER + length + length / 8 + 7) & ~7;
    }

    private int home(int hash) {
        return (int) ((Integer.toUnsignedLong(hash) * slots) >>> 32);
    }

    private int after(int slot) {
        return slot + 1 == slots ? 0 : slot + 1;
    }
}
