package dev.isobar.components.probe;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** The last few sampled tuples of one wire in one worker. */
final class Tap {
    private static final int PER_SECOND = 25;
    private static final int KEPT = 50;
    private static final int MOST_FIELDS = 100;
    private static final int MOST_CHARS = 4_000;

    final String id;

    private final List<String> fields;
    private final boolean alwaysSampling;
    private final Deque<Map<String, Object>> tuples = new ArrayDeque<>();
    private long taken;
    private volatile boolean sampling;

    /** Each tuple reads it without the lock, where a stale value costs at most a sample. */
    private int allowance;

    Tap(String id, List<String> fields, boolean alwaysSampling) {
        this.id = id;
        this.fields = fields.stream()
                .takeWhile(field -> !field.equals("@origin"))
                .limit(MOST_FIELDS)
                .toList();
        this.alwaysSampling = alwaysSampling;
        renew(false);
    }

    boolean isSampling() {
        return sampling;
    }

    /** Once a second. A tap that is off forgets what it took. */
    synchronized void renew(boolean askedFor) {
        sampling = askedFor || alwaysSampling;
        allowance = sampling ? PER_SECOND : 0;
        if (!sampling) {
            tuples.clear();
        }
    }

    /** Says whether it took the tuple. */
    boolean offer(List<?> values) {
        if (allowance == 0) {
            return false;
        }
        List<Map<String, String>> cells = new ArrayList<>();
        int room = MOST_CHARS;
        boolean cut = false;
        for (int i = 0; i < Math.min(fields.size(), values.size()); i++) {
            String text = ValueText.of(values.get(i));
            int most = Math.max(room, 40);
            cut |= text.length() > most;
            room -= Math.min(room, text.length());
            cells.add(Map.of(
                    "type",
                    ValueText.type(values.get(i)),
                    "text",
                    text.length() > most ? text.substring(0, most) + "…" : text));
        }
        keep(cells, cut);
        return true;
    }

    private synchronized void keep(List<Map<String, String>> cells, boolean cut) {
        int left = allowance;
        if (left > 0) {
            allowance = left - 1;
            tuples.addLast(Map.of("number", ++taken, "atMs", System.currentTimeMillis(), "values", cells, "cut", cut));
            if (tuples.size() > KEPT) {
                tuples.removeFirst();
            }
        }
    }

    synchronized Map<String, Object> snapshot(String launch) {
        return Map.of("launch", launch, "fields", fields, "tuples", List.copyOf(tuples));
    }
}
