package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.Job;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Tumbling windows by event time, each with a value for each key. Storm's windowed bolts would keep every tuple, unacked,
 * until its window ends.
 */
final class OpenWindows<K, V> implements Serializable {
    private static final long serialVersionUID = 1;

    /** Takes a key's value when its window closes. */
    interface Closer<K, V> extends Serializable {
        void close(long windowStart, K key, V value);
    }

    private final NavigableMap<Long, Map<K, V>> byStart = new TreeMap<>();
    private final long[] newest;
    private final Closer<K, V> closer;

    OpenWindows(Job job, Closer<K, V> closer) {
        this.newest = new long[job.streams()];
        this.closer = closer;
    }

    Map<K, V> at(long time) {
        return byStart.computeIfAbsent(Job.windowStart(time), start -> new HashMap<>());
    }

    /** Closes the windows that every stream has passed by the lateness. */
    void advance(int stream, long time) {
        newest[stream] = Math.max(newest[stream], time);
        long slowest = Long.MAX_VALUE;
        for (long ofStream : newest) {
            slowest = Math.min(slowest, ofStream);
        }
        while (!byStart.isEmpty() && byStart.firstKey() + Job.WINDOW_MILLIS <= slowest - Job.LATENESS_MILLIS) {
            Map.Entry<Long, Map<K, V>> window = byStart.pollFirstEntry();
            window.getValue().forEach((key, value) -> closer.close(window.getKey(), key, value));
        }
    }
}
