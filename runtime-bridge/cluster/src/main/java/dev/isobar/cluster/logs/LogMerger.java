package dev.isobar.cluster.logs;

import dev.isobar.cluster.reading.WorkerSlot;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Puts several logs' entries in the order of their times, and keeps the newest of them within a bound. */
final class LogMerger {
    private static final int MAX_CHARACTERS = 32 << 20;

    private record Timed(LocalDateTime time, long arrival, LogEntry entry) {}

    private static final Comparator<Timed> ORDER =
            Comparator.comparing(Timed::time).thenComparingLong(Timed::arrival);

    private final PriorityQueue<Timed> kept = new PriorityQueue<>(ORDER);
    private final Map<WorkerSlot, LocalDateTime> clocks = new HashMap<>();
    private final int limit;
    private final int mostCharacters;
    private long arrivals;
    private long characters;

    LogMerger(int limit) {
        this(limit, MAX_CHARACTERS);
    }

    LogMerger(int limit, int mostCharacters) {
        this.limit = limit;
        this.mostCharacters = mostCharacters;
    }

    /** An entry without a time stays behind the one that its worker wrote before. */
    void add(LogEntry entry) {
        WorkerSlot worker = entry.position().file().worker();
        entry.header().ifPresent(header -> clocks.put(worker, header.time()));
        kept.add(new Timed(clocks.getOrDefault(worker, LocalDateTime.MIN), arrivals++, entry));
        characters += entry.text().length();
        while (kept.size() > limit || characters > mostCharacters) {
            characters -= kept.remove().entry().text().length();
        }
    }

    boolean droppedAny() {
        return arrivals > kept.size();
    }

    List<LogEntry> entries() {
        return kept.stream().sorted(ORDER).map(Timed::entry).toList();
    }
}
