package dev.isobar.components.probe.protocol;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** A report's histogram as it was read, in one array. In a hash map, histograms were half of a large watch's heap. */
final class PackedHistogram extends AbstractMap<Long, Long> {
    /** Each bucket, and then its count. */
    private final long[] pairs;

    PackedHistogram(Map<?, ?> json) {
        pairs = new long[2 * json.size()];
        int at = 0;
        for (Map.Entry<?, ?> entry : json.entrySet()) {
            pairs[at++] = Long.parseLong((String) entry.getKey());
            pairs[at++] = ((Number) entry.getValue()).longValue();
        }
    }

    @Override
    public Set<Entry<Long, Long>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<Long, Long>> iterator() {
                return IntStream.range(0, size())
                        .mapToObj(i -> Map.entry(pairs[2 * i], pairs[2 * i + 1]))
                        .iterator();
            }

            @Override
            public int size() {
                return pairs.length / 2;
            }
        };
    }
}
