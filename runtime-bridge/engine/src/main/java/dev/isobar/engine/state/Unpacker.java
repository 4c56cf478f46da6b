package dev.isobar.engine.state;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link Packer} wrote, by the methods of the same names. */
public final class Unpacker {
    private final byte[] bytes;
    private final int end;
    private int at;

    public Unpacker(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    Unpacker(byte[] bytes, int from, int to) {
        this.bytes = bytes;
        this.at = from;
        this.end = to;
    }

    public boolean hasMore() {
        return at < end;
    }

    public int position() {
        return at;
    }

    public Unpacker skip(int length) {
        at += length;
        return this;
    }

    /** The next bytes, which this then skips. */
    Unpacker slice(int length) {
        at += length;
        return new Unpacker(bytes, at - length, at);
    }

    /** Copies all that is still to be read. */
    void copyTo(Packer target) {
        target.append(bytes, at, end - at);
    }

    int remaining() {
        return end - at;
    }

    public long count() {
        long number = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = bytes[at++];
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
    }

    /** A count that is a size or an index. */
    public int length() {
        return (int) count();
    }

    public long signed() {
        long folded = count();
        return (folded >>> 1) ^ -(folded & 1);
    }

    public long hash() {
        at += Long.BYTES;
        return (long) Packer.LONGS.get(bytes, at - Long.BYTES);
    }

    public String text() {
        long header = count();
        int length = (int) (header >>> 1);
        if ((header & 1) == 0) {
            at += length;
            return length == 0 ? "" : new String(bytes, at - length, length, ISO_8859_1);
        }
        at += 2 * length;
        return ByteBuffer.wrap(bytes, at - 2 * length, 2 * length)
                .asCharBuffer()
                .toString();
    }

    public @Nullable Object value() {
        int tag = bytes[at++];
        return switch (tag) {
            case Packer.NULL -> null;
            case Packer.STRING -> text();
            case Packer.LONG -> signed();
            case Packer.INSTANT -> Instant.ofEpochSecond(signed(), count());
            case Packer.LIST -> values();
            case Packer.ENCODED -> encoded();
            case Packer.DOUBLE -> Double.longBitsToDouble(hash());
            case Packer.FALSE -> false;
            case Packer.TRUE -> true;
            default -> throw new IllegalArgumentException("The checkpoint has a value of the unknown kind " + tag);
        };
    }

    /** Returns {@code likely} itself if that is the value. */
    @Nullable
    Object value(String likely) {
        int length = likely.length();
        boolean same =
                length < 64 && end - at >= 2 + length && bytes[at] == Packer.STRING && bytes[at + 1] == 2 * length;
        for (int i = 0; same && i < length; i++) {
            same = (bytes[at + 2 + i] & 0xFF) == likely.charAt(i);
        }
        if (!same) {
            return value();
        }
        at += 2 + length;
        return likely;
    }

    /** A new mutable list. */
    public List<@Nullable Object> values() {
        int length = length();
        List<@Nullable Object> values = new ArrayList<>(length);
        for (int i = 0; i < length; i++) {
            values.add(value());
        }
        return values;
    }

    private @Nullable Object encoded() {
        ByteBuffer encoded = ByteBuffer.wrap(bytes, at, end - at);
        Object value = Codec.decode(encoded).get(0);
        at = encoded.position();
        return value;
    }
}
