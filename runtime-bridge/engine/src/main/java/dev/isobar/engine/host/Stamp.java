package dev.isobar.engine.host;

import java.util.Optional;

/**
 * What tells a tuple from every other, and is the same on each replay of it. It travels at the end of the origin.
 *
 * @param lane the task that numbered the record: a spout's or a windowed step's
 * @param life changes whenever that task starts its numbering again
 * @param branch tells apart the tuples that came of one record
 */
public record Stamp(int lane, long life, long number, long branch) {
    /** The life of a source that gives each record the same number after a restart. */
    public static final long REPEATABLE = 0;

    // Each part is written as letters of five bits each, the lowest first, and a dot. Every tuple pays for this at
    // every hop.
    private static final int BITS = 5;
    private static final int MASK = (1 << BITS) - 1;
    private static final char ZERO = 'A';

    /** Empty unless {@code sender} stamped it: other code may have copied one origin to several tuples. */
    public static Optional<Stamp> in(String origin, int sender) {
        int at = start(origin);
        if (at == origin.length()) {
            return Optional.empty();
        }
        long[] parts = new long[5];
        for (int i = 0; i < parts.length; i++) {
            long part = 0;
            for (int shift = 0, c; (c = origin.charAt(++at)) != '.'; shift += BITS) {
                part |= (long) (c - ZERO) << shift;
            }
            parts[i] = part;
        }
        return parts[0] == sender
                ? Optional.of(new Stamp((int) parts[1], parts[2], parts[3], parts[4]))
                : Optional.empty();
    }

    /** The origin with no stamp. */
    public static String strip(String origin) {
        return origin.substring(0, start(origin));
    }

    private static int start(String origin) {
        int at = origin.indexOf('#', origin.lastIndexOf(':'));
        return at < 0 ? origin.length() : at;
    }

    /** The origin with this stamp in the place of any other. */
    public String on(String origin, int sender) {
        return on(new StringBuilder(), origin, sender);
    }

    /** The same, made in a buffer that serves again. */
    String on(StringBuilder buffer, String origin, int sender) {
        buffer.setLength(0);
        buffer.append(origin).setLength(start(origin));
        return after(buffer, sender);
    }

    /** The same, for an origin with no stamp that is already in the buffer. */
    String after(StringBuilder origin, int sender) {
        origin.append('#');
        write(origin, sender);
        write(origin, lane);
        write(origin, life);
        write(origin, number);
        write(origin, branch);
        return origin.toString();
    }

    private static void write(StringBuilder text, long part) {
        for (long rest = part; rest != 0; rest >>>= BITS) {
            text.append((char) (ZERO + (rest & MASK)));
        }
        text.append('.');
    }

    /** The stamp of the {@code index}th tuple that a step made of this one. */
    public Stamp child(long step, int index) {
        return new Stamp(lane, life, number, mix(mix(branch + step) + index));
    }

    /** A number for a step's name, for {@link #child}. */
    static long step(String name) {
        return name.chars().asLongStream().reduce(0, (hash, c) -> mix(hash + c));
    }

    /** One to one, and each bit moves the high and the low ones. */
    private static long mix(long value) {
        long spread = (value ^ (value >>> Integer.SIZE)) * 0x9E3779B97F4A7C15L + 1;
        return spread ^ (spread >>> 29);
    }
}
