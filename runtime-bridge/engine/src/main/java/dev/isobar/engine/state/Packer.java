package dev.isobar.engine.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes numbers and field values in few bytes, for what is stored once for each record. {@link Unpacker} reads them.
 * Equal values give equal bytes.
 */
public final class Packer {
    static final int NULL = 0;
    static final int STRING = 1;
    static final int LONG = 2;
    static final int INSTANT = 3;
    static final int LIST = 4;

    /** Followed by a list of that one value, as the {@link Codec} writes it. */
    static final int ENCODED = 5;

    static final int DOUBLE = 6;
    static final int FALSE = 7;
    static final int TRUE = 8;

    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private static final int LONGEST_NUMBER = 10;
    private static final int FIRST_ROOM = 64;
    private static final int MOST_KEPT_ROOM = 2 << 20;

    /** Up to this length a loop is quicker than a call. */
    private static final int SHORT_COPY = 64;

    private byte[] bytes = new byte[FIRST_ROOM];
    private int size;

    public int size() {
        return size;
    }

    /** Keeps the first bytes, and drops the rest. */
    public void truncate(int kept) {
        size = kept;
    }

    /** Gives back the room that is not in use. */
    public void shrink() {
        if (bytes.length > size + FIRST_ROOM) {
            bytes = Arrays.copyOf(bytes, size + FIRST_ROOM);
        }
    }

    /** Drops all bytes, and keeps their room for the next ones unless they were unusually many. */
    public void clear() {
        size = 0;
        if (bytes.length > MOST_KEPT_ROOM) {
            shrink();
        }
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Reads what has been written so far, with no copy. */
    public Unpacker unpacker() {
        return new Unpacker(bytes, 0, size);
    }

    /** Seven bits to a byte, so that a small number that is not negative takes one. */
    public Packer count(long number) {
        makeRoom(LONGEST_NUMBER);
        byte[] into = bytes;
        int at = size;
        long rest = number;
        while ((rest & ~0x7FL) != 0) {
            into[at++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        into[at] = (byte) rest;
        size = at + 1;
        return this;
    }

    /** A number that is near 0, on either side. */
    public Packer signed(long number) {
        return count((number << 1) ^ (number >> 63));
    }

    /** A number whose bits are all in use. */
    public Packer hash(long number) {
        makeRoom(Long.BYTES);
        LONGS.set(bytes, size, number);
        size += Long.BYTES;
        return this;
    }

    /** A byte for each character if all are in Latin-1, and otherwise two. UTF-8 would lose a lone surrogate. */
    public Packer text(String text) {
        int start = size;
        int length = text.length();
        count(2L * length).makeRoom(length);
        byte[] into = bytes;
        int at = size;
        int all = 0;
        for (int i = 0; i < length; i++) {
            char unit = text.charAt(i);
            all |= unit;
            into[at + i] = (byte) unit;
        }
        if (all <= 0xFF) {
            size = at + length;
            return this;
        }
        size = start;
        count(2L * length + 1).makeRoom(2 * length);
        for (int i = 0; i < length; i++) {
            bytes[size++] = (byte) (text.charAt(i) >> 8);
            bytes[size++] = (byte) text.charAt(i);
        }
        return this;
    }

    /** Takes what {@link Codec#copy} takes. */
    public Packer value(@Nullable Object value) {
        if (value instanceof Long number) {
            return tag(LONG).signed(number);
        }
        if (value instanceof String text) {
            return tag(STRING).text(text);
        }
        if (value == null) {
            return tag(NULL);
        }
        if (value instanceof Instant time) {
            return tag(INSTANT).signed(time.getEpochSecond()).count(time.getNano());
        }
        if (value instanceof Double number) {
            return tag(DOUBLE).hash(Double.doubleToLongBits(number));
        }
        if (value instanceof Boolean flag) {
            return tag(flag ? TRUE : FALSE);
        }
        if (value instanceof List<?> items) {
            return tag(LIST).values(items);
        }
        byte[] encoded = Codec.encode(new byte[0], List.of(value));
        return tag(ENCODED).append(encoded, 0, encoded.length);
    }

    public Packer values(List<?> values) {
        int length = values.size();
        count(length);
        for (int i = 0; i < length; i++) {
            value(values.get(i));
        }
        return this;
    }

    public Packer append(Packer other) {
        return append(other.bytes, 0, other.size);
    }

    Packer append(byte[] from, int offset, int length) {
        makeRoom(length);
        System.arraycopy(from, offset, bytes, size, length);
        size += length;
        return this;
    }

    /** The buffer must be little-endian, and go on to a multiple of 8 bytes past the offset. */
    Packer append(ByteBuffer from, int offset, int length) {
        makeRoom(length + Long.BYTES);
        if (length > SHORT_COPY) {
            from.get(offset, bytes, size, length);
        } else {
            for (int at = 0; at < length; at += Long.BYTES) {
                LONGS.set(bytes, size + at, from.getLong(offset + at));
            }
        }
        size += length;
        return this;
    }

    void copyTo(ByteBuffer target, int offset) {
        target.put(offset, bytes, 0, size);
    }

    boolean startsWith(Packer other, int length) {
        if (size < length || length < Long.BYTES) {
            return size >= length && Arrays.equals(bytes, 0, length, other.bytes, 0, length);
        }
        long differing = 0;
        for (int at = 0; at < length; at += Long.BYTES) {
            int word = Math.min(at, length - Long.BYTES);
            differing |= (long) LONGS.get(bytes, word) ^ (long) LONGS.get(other.bytes, word);
        }
        return differing == 0;
    }

    private Packer tag(int tag) {
        makeRoom(1);
        bytes[size++] = (byte) tag;
        return this;
    }

    private void makeRoom(int length) {
        if (length > bytes.length - size) {
            grow(length);
        }
    }

    /** Apart from the test, so that the JIT inlines that at no cost. */
    private void grow(int length) {
        bytes = Arrays.copyOf(bytes, Math.max(2 * bytes.length, Math.addExact(size, length)));
    }
}
