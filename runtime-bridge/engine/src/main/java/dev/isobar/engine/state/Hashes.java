package dev.isobar.engine.state;

import dev.isobar.api.Decimals;
import dev.isobar.api.Row;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** 64-bit hashes that are the same in every JVM and release, since checkpoints hold them. */
public final class Hashes {
    private static final long LIST = 3;

    private Hashes() {}

    /** The hash of a field value, or of a list of them. Decimals of equal value have the same hash. */
    public static long of(@Nullable Object value) {
        if (value instanceof String text) {
            return ofText(text);
        }
        if (value instanceof Long number) {
            return combine(2, number);
        }

        if (value instanceof Double number) {
            return combine(4, Double.doubleToLongBits(number));
        }
        if (value instanceof Instant time) {
            return combine(combine(5, time.getEpochSecond()), time.getNano());
        }
        // After the usual classes, since it takes longer to rule out an interface.
        if (value instanceof List<?> list) {
            return of(list);
        }
        if (value instanceof BigDecimal decimal) {
            return combine(7, of(Decimals.canonical(decimal).toString()));
        }
        if (value instanceof Row record) {
            return combine(8, of(record.values()));
        }
        // The hash code of any other object may differ from one JVM to the next.
        return value instanceof Integer || value instanceof Boolean || value instanceof Map<?, ?>
                ? combine(6, value.hashCode())
                : combine(7, value == null ? 0 : of(value.toString()));
    }

    public static long of(List<?> values) {
        long hash = LIST;
        for (int i = 0, size = values.size(); i < size; i++) {
            hash = combine(hash, of(values.get(i)));
        }
        return hash;
    }

    private static long ofText(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = (Long.rotateLeft(hash, 5) ^ text.charAt(i)) * 0x100000001B3L;
        }
        return combine(1, hash);
    }

    /** The hash of the list of the values at these places. */
    public static long ofSelected(List<?> values, int[] places) {
        long hash = LIST;
        for (int place : places) {
            hash = combine(hash, of(values.get(place)));
        }
        return hash;
    }

    /** The hash of a list of three values that have these hashes. */
    static long ofList(long first, long second, long third) {
        return combine(combine(combine(LIST, first), second), third);
    }

    /** Not commutative. */
    public static long combine(long hash, long next) {
        return mix(mix(hash) + next);
    }

    /** A bijection in which each input bit affects both the high and the low bits. */
    private static long mix(long value) {
        long spread = (value ^ (value >>> Integer.SIZE)) * 0x9E3779B97F4A7C15L + 1;
        spread = (spread ^ (spread >>> 29)) * 0xD6E8FEB86659FD93L;
        return spread ^ (spread >>> Integer.SIZE);
    }
}
