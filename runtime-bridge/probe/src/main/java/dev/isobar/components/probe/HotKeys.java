package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ProbeReport;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The commonest keys of the last few seconds, in bounded space: the Space-Saving algorithm, with fading counts. */
final class HotKeys {
    private static final int KEPT = 48;
    private static final int REPORTED = 5;
    private static final double LEAST_SHARE = 0.01;
    private static final int LEAST_SAMPLES = 3;
    private static final double DECAY = 0.85;

    private static final class Entry {
        double seen;
        double samples;

        /** The count taken over from the key that this entry evicted: Space-Saving's bound on the error. */
        double inherited;
    }

    private final Map<String, Entry> entries = new HashMap<>();
    private double total;
    private boolean grown;

    /** The key is null for a tuple that was not grouped by one. */
    synchronized void add(@Nullable String key, int weight) {
        total += weight;
        grown = true;
        if (key == null) {
            return;
        }
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = new Entry();
            if (entries.size() == KEPT) {
                Map.Entry<String, Entry> least = Collections.min(
                        entries.entrySet(),
                        Comparator.comparingDouble(known -> known.getValue().seen + known.getValue().inherited));
                entry.inherited = least.getValue().seen + least.getValue().inherited;
                entries.remove(least.getKey());
            }
            entries.put(key, entry);
        }
        entry.seen += weight;
        entry.samples++;
    }

    /** Each share is of all the executor's tuples. If tuples have come since the last call, the counts then decay. */
    synchronized List<ProbeReport.Key> snapshot(boolean withText) {
        List<ProbeReport.Key> hottest = entries.entrySet().stream()
                .filter(key -> key.getValue().seen >= LEAST_SHARE * total && key.getValue().samples >= LEAST_SAMPLES)
                .sorted(Comparator.comparingDouble(key -> -key.getValue().seen))
                .limit(REPORTED)
                .map(key -> new ProbeReport.Key(key.getValue().seen / total, withText ? key.getKey() : null))
                .toList();
        if (grown) {
            grown = false;
            total *= DECAY;
            for (Entry entry : entries.values()) {
                entry.seen *= DECAY;
                entry.samples *= DECAY;
                entry.inherited *= DECAY;
            }
        }
        return hottest;
    }
}
