package dev.isobar.components.host;

import java.util.Optional;
import java.util.SplittableRandom;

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

    private static final int RADIX = Character.MAX_RADIX;

    /** Empty unless {@code sender} stamped it: other code may have copied one origin to several tuples. */
    public static Optional<Stamp> in(String origin, int sender) {
        int at = start(origin);
        if (at == origin.length()) {
            return Optional.empty();
        }
        long[] parts = new long[5];
        for (int i = 0; i < parts.length; i++) {
            int end = origin.indexOf('.', at + 1);
            parts[i] = Long.parseLong(origin, at + 1, end, RADIX);
            at = end;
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
        StringBuilder text = new StringBuilder(origin.length() + 48)
                .append(origin, 0, start(origin))
                .append('#');
        for (long part : new long[] {sender, lane, life, number, branch}) {
            text.append(Long.toString(part, RADIX)).append('.');
        }
        return text.toString();
    }

    /** The stamp of the {@code index}th tuple that a step made of this one. */
    public Stamp child(long step, int index) {
        return new Stamp(lane, life, number, mix(mix(branch + step) + index));
    }

    /** A number for a step's name, for {@link #child}. */
    static long step(String name) {
        return name.chars().asLongStream().reduce(0, (hash, c) -> mix(hash + c));
    }

    private static long mix(long value) {
        return new SplittableRandom(value).nextLong();
    }
}
