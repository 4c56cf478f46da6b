package dev.isobar.cluster.history;

import dev.isobar.cluster.live.Health;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Adds to one subject's history, within a transaction. Several witnesses can watch one run at once, such as a tab, an
 * alert rule and another process, and each thing that they all see is written once.
 */
record HistoryWriter(Sql sql, long subject, long witness) {
    /** After this long with no moment, nobody was watching. */
    private static final Duration GAP = Duration.ofMinutes(2);

    /** Between a tab's polls and a rule's, so that the witness with the more frequent ones does the writing. */
    private static final Duration TURN = Duration.ofSeconds(3);

    /** Witnesses notice one thing within this time of one another. */
    private static final Duration NOTICING = Duration.ofSeconds(15);

    private static final Duration BETWEEN_ERROR_MARKS = Duration.ofMinutes(1);
    private static final Set<Health> DOWN = Set.of(Health.SILENT, Health.RESTARTING, Health.CRASH_LOOP);

    private record Prior(long id, Instant at, long witness, boolean pinned, boolean hasFlow) {}

    private record Action(long id, HistoryEvent event) {}

    static HistoryWriter of(Sql sql, HistoryKey historyKey, long witness) throws SQLException, IOException {
        sql.run(
                "INSERT OR IGNORE INTO subject (cluster, topology) VALUES (?, ?)",
                historyKey.cluster(),
                historyKey.topology());
        return new HistoryWriter(sql, HistoryReader.of(sql, historyKey).subject(), witness);
    }

    /** A {@code pinned} moment is not thinned away. Nor are the first and last of a watch. */
    void add(LiveTopology live, boolean pinned) throws SQLException, IOException {
        Instant at = live.reading().takenAt();
        String run = live.reading().summary().id();
        Double flow = flow(live);
        Optional<Prior> prior = sql.first(
                "SELECT id, at, witness, pinned, flow IS NOT NULL FROM moment WHERE subject = ? AND at BETWEEN ? AND ? AND run = ? ORDER BY at DESC",
                row -> new Prior(
                        row.getLong(1), Sql.instant(row, 2), row.getLong(3), row.getBoolean(4), row.getBoolean(5)),
                subject,
                at.minus(GAP),
                at,
                run);
        if (prior.isPresent() && !pinned && isCovered(at, flow != null, prior.get())) {
            return;
        }
        if (prior.isPresent() && !prior.get().pinned()) {
            sql.run(
                    "UPDATE moment SET expires = ? WHERE id = ?",
                    Retention.expiry(prior.get().at(), at),
                    prior.get().id());
        }
        sql.run(
                "INSERT INTO moment (subject, at, run, witness, pinned, expires, flow, troubled, resumes, rates, rest) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                subject,
                at,
                run,
                witness,
                pinned || prior.isEmpty(),
                at.plus(Retention.LONGEST),
                flow,
                DOWN.contains(live.health())
                        || live.components().stream()
                                .anyMatch(one -> one.rates().failed().orElse(0) > 0),
                prior.isEmpty(),
                CompressedJson.pack(MomentWriter.rates(live)),
                CompressedJson.pack(MomentWriter.rest(live)));
    }

    void add(HistoryEvent event) throws SQLException, IOException {
        boolean known = switch (event.kind()) {
            case ALERTED, RECOVERED -> false;
            case ERROR -> isNear(event, BETWEEN_ERROR_MARKS, "detail = ?", event.detail());
            case RESTARTED -> isNear(event, NOTICING, "witness <> ?", witness);
            case DEPLOYED, KILLED -> merge(event, latest(event, "kind = '" + event.kind() + "'"));
            case REBALANCED, DEACTIVATED, ACTIVATED ->
                merge(
                        event,
                        latest(event, "kind IN ('REBALANCED', 'DEACTIVATED', 'ACTIVATED')")
                                .filter(action -> isSame(action.event(), event)));
        };
        if (!known) {
            sql.run(
                    "INSERT INTO mark (subject, at, kind, run, detail, own, witness) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    subject,
                    event.at(),
                    event.kind().name(),
                    event.run(),
                    event.detail(),
                    event.own(),
                    witness);
        }
    }

    /** A watch that has just begun knows no rates yet, and must not put holes into what an older one writes. */
    private boolean isCovered(Instant at, boolean hasFlow, Prior prior) {
        if (prior.witness() == witness || (hasFlow && !prior.hasFlow())) {
            return false;
        }
        return at.isBefore(prior.at().plus(hasFlow == prior.hasFlow() ? TURN : NOTICING));
    }

    private boolean isNear(HistoryEvent event, Duration span, String condition, Object value)
            throws SQLException, IOException {
        return sql.first(
                        "SELECT 1 FROM mark WHERE subject = ? AND at > ? AND at < ? AND kind = ? AND run = ? AND "
                                + condition,
                        row -> true,
                        subject,
                        event.at().minus(span),
                        event.at().plus(span),
                        event.kind().name(),
                        event.run(),
                        value)
                .isPresent();
    }

    private Optional<Action> latest(HistoryEvent event, String condition) throws SQLException, IOException {
        return sql.first(
                "SELECT " + HistoryReader.MARK + ", id FROM mark WHERE subject = ? AND run = ? AND " + condition
                        + " ORDER BY at DESC",
                row -> new Action(row.getLong("id"), HistoryReader.event(row)),
                subject,
                event.run());
    }

    /** One action is told of by whoever did it, again as the status changes, and for a rebalance again with its result. */
    private static boolean isSame(HistoryEvent earlier, HistoryEvent later) {
        return earlier.kind() == later.kind()
                && !(earlier.own() && later.own())
                && Duration.between(earlier.at(), later.at()).abs().compareTo(GAP) < 0
                && (earlier.detail().isEmpty()
                        || later.detail().isEmpty()
                        || earlier.detail().equals(later.detail()));
    }

    private boolean merge(HistoryEvent event, Optional<Action> into) throws SQLException {
        if (into.isPresent()) {
            sql.run(
                    "UPDATE mark SET own = own OR ?, detail = max(detail, ?) WHERE id = ?",
                    event.own(),
                    event.detail(),
                    into.get().id());
        }
        return into.isPresent();
    }

    private static @Nullable Double flow(LiveTopology live) {
        List<LiveComponent> spouts = live.components().stream()
                .filter(one -> one.reading().kind() == ComponentKind.SPOUT)
                .toList();
        return spouts.isEmpty()
                        || spouts.stream()
                                .anyMatch(spout -> spout.rates().throughput().isEmpty())
                ? null
                : spouts.stream()
                        .mapToDouble(spout -> spout.rates().throughput().orElseThrow())
                        .sum();
    }
}
