package dev.isobar.cluster.history;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.PollGaps;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Records the readings of one watch of one run. No call blocks or throws. */
public final class Recording implements AutoCloseable {
    /** A little under a second, so that polls a second apart are all kept. */
    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(900);

    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(1);

    /** So that a large topology does not crowd the others out of the file. */
    private static final Duration PAUSE_PER_PART = Duration.ofMillis(10);

    private final History history;
    private final HistoryKey historyKey;
    private final long recorderId = ThreadLocalRandom.current().nextLong();
    private final Map<String, Instant> lastErrors = new HashMap<>();
    private final PollGaps gaps = new PollGaps();
    private Optional<LiveTopology> last = Optional.empty();
    private Optional<LiveTopology> settled = Optional.empty();
    private Instant savedAt = Instant.EPOCH;
    private boolean afterGap;
    private boolean unsaved;
    private boolean closed;

    Recording(History history, HistoryKey historyKey) {
        this.history = history;
        this.historyKey = historyKey;
    }

    /** Takes the present rates, and not a time window's means. */
    public synchronized void see(LiveTopology live) {
        if (closed || last.filter(live::equals).isPresent()) {
            return;
        }
        List<HistoryEvent> events = new ArrayList<>();
        last.flatMap(before -> EventDetector.ofStatus(before, live)).ifPresent(events::add);
        settled.flatMap(before -> EventDetector.ofSize(before, live)).ifPresent(events::add);
        boolean acted = !events.isEmpty();
        last.flatMap(before -> EventDetector.ofWorkers(before, live)).ifPresent(events::add);
        last.flatMap(before -> EventDetector.ofVerdict(before.verdict(), live)).ifPresent(events::add);
        if (!gaps.before(live.reading().takenAt()).isZero()) {
            last.filter(any -> unsaved).ifPresent(before -> save(before, List.of(), false));
            afterGap = true;
        }
        if (last.isEmpty()) {
            catchUp(live);
        }
        last = Optional.of(live);
        settled = EventDetector.isSettled(live) ? last : settled;
        unsaved = true;
        if (!events.isEmpty()
                || Duration.between(savedAt, live.reading().takenAt()).abs().compareTo(pause(live)) >= 0) {
            save(live, events, acted);
        }
    }

    /** Records that the cluster no longer has the run, and closes the recording. */
    public synchronized void gone(Instant at) {
        last.filter(any -> !closed)
                .map(live -> EventDetector.event(HistoryEvent.Kind.KILLED, at, live, ""))
                .ifPresent(killed -> history.mark(historyKey, killed));
        close();
    }

    /** Saves the last reading, which has a run's final counts. */
    @Override
    public synchronized void close() {
        last.filter(any -> unsaved).ifPresent(live -> save(live, List.of(), false));
        closed = true;
    }

    /** Adds the events that happened before this watch began. */
    private void catchUp(LiveTopology live) {
        history.write(historyKey, recorderId, live.reading().takenAt(), writer -> {
            writer.add(EventDetector.deploy(live));
            Optional<LiveTopology> known = new HistoryReader(writer.sql(), writer.keyId())
                    .lastOf(live.reading().summary().id());
            for (Optional<HistoryEvent> event : List.of(
                    known.flatMap(before -> EventDetector.ofStatus(before, live)),
                    known.flatMap(before -> EventDetector.ofSize(before, live)))) {
                if (event.isPresent()) {
                    writer.add(event.get());
                }
            }
        });
    }

    private void save(LiveTopology live, List<HistoryEvent> changes, boolean pinned) {
        List<HistoryEvent> events = new ArrayList<>(changes);
        live.components()
                .forEach(component -> component
                        .reading()
                        .lastError()
                        .filter(error -> !error.time().equals(lastErrors.put(component.id(), error.time())))
                        .ifPresent(error -> events.add(EventDetector.error(live, component, error))));
        savedAt = live.reading().takenAt();
        unsaved = false;
        boolean resumes = afterGap;
        afterGap = false;
        history.write(historyKey, recorderId, savedAt, writer -> {
            writer.add(live, pinned, resumes);
            for (HistoryEvent event : events) {
                writer.add(event);
            }
        });
    }

    private static Duration pause(LiveTopology live) {
        Duration bySize = PAUSE_PER_PART.multipliedBy((long) live.components().size()
                + live.wires().size()
                + live.reading().summary().executors());
        return Collections.min(List.of(LONGEST_PAUSE, Collections.max(List.of(SHORTEST_PAUSE, bySize))));
    }
}
