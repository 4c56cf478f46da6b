package dev.isobar.engine.host;

import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import dev.isobar.components.probe.BundledRecords;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Records of one stream that travel to one task as a single tuple. Storm's work for a tuple, above all its acks, costs several
 * times what a card does for a record, so under load the hosts share it among many. Each record keeps its own id.
 */
public final class Bundle implements BundledRecords {
    /** A key in a bolt's config: the most records that a bundle for it may have. */
    public static final String MOST_RECORDS_KEY = "isobar.bundle.records";

    public static final int MOST_RECORDS = 1_024;

    private static final int MOST_BYTES = 512 << 10;

    /** The size of one record stands for this many. */
    private static final int RECORDS_PER_ESTIMATE = 16;

    private static final int CACHE_LINE = 64;
    private static final int PREFETCHED_CHARS = 512;

    /** Each record's values and its id, in turn. */
    private Object[] parts;

    private int size;
    private long bytes;

    /** Only so that the reads of {@link #prefetch} are not optimized away. */
    @SuppressWarnings("UnusedVariable")
    private long prefetched;

    Bundle(int expected) {
        parts = new Object[2 * Math.max(1, expected)];
    }

    void add(List<?> values, RecordId id) {
        if (2 * size == parts.length) {
            parts = Arrays.copyOf(parts, 2 * parts.length);
        }
        if (size % RECORDS_PER_ESTIMATE == 0) {
            bytes += RECORDS_PER_ESTIMATE * estimateBytes(values);
        }
        parts[2 * size] = values;
        parts[2 * size + 1] = id;
        size++;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public List<?> values(int index) {
        return (List<?>) parts[2 * index];
    }

    @Override
    public RecordId id(int index) {
        return (RecordId) parts[2 * index + 1];
    }

    /**
     * Reads a little of each of these records. Another thread made them some time ago, so each would miss the processor's cache.
     * Those misses overlap in a short loop whose reads do not depend on one another, so each loop goes one level deeper.
     */
    void prefetch(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += id(i).trace() + (parts[2 * i] instanceof ArrayList<?> values ? values.size() : 0);
        }
        for (int i = from; i < to; i++) {
            if (parts[2 * i] instanceof ArrayList<?> values) {
                for (int at = 0; at < values.size(); at++) {
                    sum += values.get(at) instanceof String ? 1 : 0;
                }
            }
        }
        for (int i = from; i < to; i++) {
            sum += id(i).split();
            if (parts[2 * i] instanceof ArrayList<?> values) {
                for (int at = 0; at < values.size(); at++) {
                    if (values.get(at) instanceof String text) {
                        for (int unit = Math.min(text.length(), PREFETCHED_CHARS) - 1; unit >= 0; unit -= CACHE_LINE) {
                            sum += text.charAt(unit);
                        }
                    }
                }
            }
        }
        prefetched = sum;
    }

    /** An estimate of the heap that its records take. */
    long bytes() {
        return bytes;
    }

    boolean isFull(int mostRecords) {
        return size >= mostRecords || bytes >= MOST_BYTES;
    }

    /** Of the heap that a value takes, with an id if it is a record's list of values. */
    public static long estimateBytes(@Nullable Object value) {
        if (value instanceof String text) {
            return 40L + text.length();
        }
        if (value instanceof Bytes content) {
            return 40L + content.length();
        }
        if (!((value instanceof Row record ? record.values() : value) instanceof List<?> items)) {
            return 24;
        }
        long bytes = 120;
        for (int i = 0; i < items.size(); i++) {
            bytes += estimateBytes(items.get(i));
        }
        return bytes;
    }

    /** Storm logs a tuple's values when it debugs. */
    @Override
    public String toString() {
        return size + " records";
    }
}
