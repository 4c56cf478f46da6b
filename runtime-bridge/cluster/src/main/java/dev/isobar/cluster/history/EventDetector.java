package dev.isobar.cluster.history;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Detects events, such as a rebalance or a restart, by comparing two readings of one run. */
final class EventDetector {
    private static final int MOST_NAMED = 5;

    private EventDetector() {}

    static HistoryEvent deploy(LiveTopology live) {
        TopologyReading reading = live.reading();
        Instant submitted = reading.takenAt().minus(reading.summary().uptime());
        return event(HistoryEvent.Kind.DEPLOYED, submitted, live, "");
    }

    static Optional<HistoryEvent> ofStatus(LiveTopology before, LiveTopology now) {
        TopologyStatus was = before.reading().summary().status();
        TopologyStatus is = now.reading().summary().status();
        Optional<HistoryEvent.Kind> kind = switch (is) {
            case ACTIVE -> Optional.of(HistoryEvent.Kind.ACTIVATED).filter(any -> was == TopologyStatus.INACTIVE);
            case INACTIVE -> Optional.of(HistoryEvent.Kind.DEACTIVATED).filter(any -> was == TopologyStatus.ACTIVE);
            case REBALANCING -> Optional.of(HistoryEvent.Kind.REBALANCED);
            case KILLED -> Optional.of(HistoryEvent.Kind.KILLED);
            case UNKNOWN -> Optional.empty();
        };
        return kind.filter(any -> was != is).map(found -> seen(found, now, ""));
    }

    /** Whether its workers and executors have all reported, so that a difference in their numbers means something. */
    static boolean isSettled(LiveTopology live) {
        return live.reading().summary().status() != TopologyStatus.REBALANCING
                && !live.reading().workers().isEmpty()
                && live.reading().workers().stream()
                        .allMatch(worker -> worker.uptime().isPresent())
                && live.reading().components().size() == live.components().size()
                && live.components().stream().allMatch(one -> one.reading().executors() > 0);
    }

    /** Detects a rebalance by its result, since one with no wait is over before a poll sees the status. */
    static Optional<HistoryEvent> ofSize(LiveTopology before, LiveTopology now) {
        if (!isSettled(before) || !isSettled(now)) {
            return Optional.empty();
        }
        List<String> changes = new ArrayList<>();
        int workersBefore = before.reading().workers().size();
        note(changes, "workers", workersBefore, now.reading().workers().size());
        if (!sizes(before).equals(sizes(now))) {
            for (LiveComponent component : now.components()) {
                int executors = component.reading().executors();
                before.component(component.id())
                        .ifPresent(was -> note(changes, was.id(), was.reading().executors(), executors));
            }
        }
        String detail = String.join(", ", changes.subList(0, Math.min(MOST_NAMED, changes.size())))
                + (changes.size() > MOST_NAMED ? " …" : "");
        return changes.isEmpty() ? Optional.empty() : Optional.of(seen(HistoryEvent.Kind.REBALANCED, now, detail));
    }

    /** Detects a restart. Both readings must come from one watch, since each watch counts restarts from 0. */
    static Optional<HistoryEvent> ofWorkers(LiveTopology before, LiveTopology now) {
        return now.restarts() > before.restarts()
                ? Optional.of(seen(HistoryEvent.Kind.RESTARTED, now, ""))
                : Optional.empty();
    }

    /** Detects the start of trouble. The verdict's reason is left out, since it can quote an error's message. */
    static Optional<HistoryEvent> ofVerdict(Verdict before, LiveTopology now) {
        return Optional.of(now.verdict())
                .filter(verdict -> verdict.state().isTrouble() && verdict.cause() != before.cause())
                .map(verdict -> seen(
                        HistoryEvent.Kind.TROUBLED, now, StoredVerdict.describe(verdict.cause(), verdict.component())));
    }

    static HistoryEvent error(LiveTopology live, LiveComponent component, ReportedError error) {
        String detail = Redaction.exception(error).replaceFirst(".*\\.", "") + " in " + component.id();
        return event(HistoryEvent.Kind.ERROR, error.time(), live, detail);
    }

    private static List<Integer> sizes(LiveTopology live) {
        return live.components().stream().map(one -> one.reading().executors()).toList();
    }

    private static void note(List<String> changes, String what, int before, int now) {
        if (before != now) {
            changes.add(what + " " + before + " → " + now);
        }
    }

    private static HistoryEvent seen(HistoryEvent.Kind kind, LiveTopology live, String detail) {
        return event(kind, live.reading().takenAt(), live, detail);
    }

    static HistoryEvent event(HistoryEvent.Kind kind, Instant at, LiveTopology live, String detail) {
        return new HistoryEvent(at, kind, live.reading().summary().id(), detail, false);
    }
}
