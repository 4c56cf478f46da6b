package dev.isobar.cluster.history;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.PollGaps;
import dev.isobar.cluster.reading.ComponentKind;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Adds to one history, within a transaction. Several recorders can watch one run at once, such as a tab, an alert rule
 * and another process. What they all see is written once.
 */
record HistoryWriter(Sql sql, long keyId, long recorderId) {
    /** A longer time with no moment is a gap, in which nobody was recording. */
    private static final Duration GAP = Duration.ofMinutes(2);

    /**
     * Longer than a tab's poll interval and shorter than an alert rule's, so that the faster recorder does the writing.
     */
    private static final Duration WRITER_LEASE = Duration.ofSeconds(3);

    /** Different recorders detect the same event within this time of one another. */
    private static final Duration DETECTION_WINDOW = Duration.ofSeconds(15);

    private static final Duration BETWEEN_ERROR_EVENTS = Duration.ofMinutes(1);

    private record PreviousMoment(long id, Instant at, long recorderId, boolean pinned, boolean hasFlow) {}

    private record StoredEvent(long id, HistoryEvent event) {}

    static HistoryWriter of(Sql sql, HistoryKey historyKey, long recorderId) throws SQLException, IOException {
        sql.run(
                "INSERT OR IGNORE INTO subject (cluster, topology) VALUES (?, ?)",
                historyKey.cluster(),
                historyKey.topology());
        return new HistoryWriter(sql, HistoryReader.of(sql, historyKey).keyId(), recorderId);
    }

    /** A {@code pinned} moment is kept for the longest retention, as are the first and last moments of a watch.
     *
     * @param afterGap whether this recorder has just missed some time, which is a gap unless another one has covered it
     */
    void add(LiveTopology live, boolean pinned, boolean afterGap) throws SQLException, IOException {
        Instant at = live.reading().takenAt();
        String run = live.reading().summary().id();
        Double flow = flow(live);
        Optional<PreviousMoment> previous = sql.first(
                "SELECT id, at, witness, pinned, flow IS NOT NULL FROM moment WHERE subject = ? AND at BETWEEN ? AND ? AND run = ? ORDER BY at DESC",
                row -> new PreviousMoment(
                        row.getLong(1), Sql.instant(row, 2), row.getLong(3), row.getBoolean(4), row.getBoolean(5)),
                keyId,
                at.minus(afterGap ? PollGaps.SHORTEST : GAP),
                at,
                run);
        if (previous.isPresent() && !pinned && isCovered(at, flow != null, previous.get())) {
            return;
        }
        if (previous.isPresent() && !previous.get().pinned()) {
            sql.run(
                    "UPDATE moment SET expires = ? WHERE id = ?",
                    Retention.expiry(previous.get().at(), at),
                    previous.get().id());
        }
        sql.run(
                "INSERT INTO moment (subject, at, run, witness, pinned, expires, flow, troubled, resumes, rates, rest) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                keyId,
                at,
                run,
                recorderId,
                pinned || previous.isEmpty(),
                at.plus(Retention.LONGEST),
                flow,
                live.verdict().state().isTrouble()
                        || live.components().stream()
                                .anyMatch(one -> one.rates().failed().orElse(0) > 0),
                previous.isEmpty(),
                CompressedJson.pack(MomentWriter.rates(live)),
                CompressedJson.pack(MomentWriter.rest(live)));
    }

    void add(HistoryEvent event) throws SQLException, IOException {
        boolean known = switch (event.kind()) {
            case ALERTED, RECOVERED, DEPLOY_FAILED -> false;
            case ERROR, TROUBLED -> isNear(event, BETWEEN_ERROR_EVENTS, "detail = ?", event.detail());
            case RESTARTED -> isNear(event, DETECTION_WINDOW, "witness <> ?", recorderId);
            case DEPLOYED -> merge(event, latest(event, "kind IN ('DEPLOYED', 'ROLLED_BACK')"));
            case ROLLED_BACK -> {
                sql.run("DELETE FROM mark WHERE subject = ? AND run = ? AND kind = 'DEPLOYED'", keyId, event.run());
                yield false;
            }
            case KILLED -> merge(event, latest(event, "kind = 'KILLED'"));
            case REBALANCED, DEACTIVATED, ACTIVATED ->
                merge(
                        event,
                        latest(event, "kind IN ('REBALANCED', 'DEACTIVATED', 'ACTIVATED')")
                                .filter(stored -> isSame(stored.event(), event)));
        };
        if (!known) {
            sql.run(
                    "INSERT INTO mark (subject, at, kind, run, detail, own, witness) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    keyId,
                    event.at(),
                    event.kind().name(),
                    event.run(),
                    event.detail(),
                    event.own(),
                    recorderId);
        }
    }

    /**
     * Whether another recorder's recent moment makes this one redundant. A recorder that has just begun knows no rates
     * yet, and must not put holes into an older recorder's series.
     */
    private boolean isCovered(Instant at, boolean hasFlow, PreviousMoment previous) {
        if (previous.recorderId() == recorderId || (hasFlow && !previous.hasFlow())) {
            return false;
        }
        return at.isBefore(previous.at().plus(hasFlow == previous.hasFlow() ? WRITER_LEASE : DETECTION_WINDOW));
    }

    private boolean isNear(HistoryEvent event, Duration span, String condition, Object value)
            throws SQLException, IOException {
        return sql.first(
                        "SELECT 1 FROM mark WHERE subject = ? AND at > ? AND at < ? AND kind = ? AND run = ? AND "
                                + condition,
                        row -> true,
                        keyId,
                        event.at().minus(span),
                        event.at().plus(span),
                        event.kind().name(),
                        event.run(),
                        value)
                .isPresent();
    }

    private Optional<StoredEvent> latest(HistoryEvent event, String condition) throws SQLException, IOException {
        return sql.first(
                "SELECT " + HistoryReader.EVENT_COLUMNS + ", id FROM mark WHERE subject = ? AND run = ? AND "
                        + condition + " ORDER BY at DESC",
                row -> new StoredEvent(row.getLong("id"), HistoryReader.event(row)),
                keyId,
                event.run());
    }

    /**
     * Whether two events are one action. It is reported by whoever did it, again when the status changes, and for a
     * rebalance again with its result.
     */
    private static boolean isSame(HistoryEvent earlier, HistoryEvent later) {
        return earlier.kind() == later.kind()
                && !(earlier.own() && later.own())
                && Duration.between(earlier.at(), later.at()).abs().compareTo(GAP) < 0
                && (earlier.detail().isEmpty()
                        || later.detail().isEmpty()
                        || earlier.detail().equals(later.detail()));
    }

    private boolean merge(HistoryEvent event, Optional<StoredEvent> into) throws SQLException {
        if (into.isPresent()) {
            sql.run(
                    "UPDATE mark SET own = own OR ?, detail = max(detail, ?) WHERE id = ?",
                    event.own(),
                    event.detail(),
                    into.get().id());
        }
        return into.isPresent();
    }

    /** Unknown while it is of bundles, since a rise in load would pass for a fall. */
    private static @Nullable Double flow(LiveTopology live) {
        List<OptionalDouble> flows = live.components().stream()
                .filter(one -> one.reading().kind() == ComponentKind.SPOUT)
                .map(spout -> spout.rates().bundled()
                        ? OptionalDouble.empty()
                        : spout.rates().throughput())
                .toList();
        boolean known = !flows.isEmpty() && flows.stream().allMatch(OptionalDouble::isPresent);
        return known ? flows.stream().mapToDouble(OptionalDouble::orElseThrow).sum() : null;
    }
}
