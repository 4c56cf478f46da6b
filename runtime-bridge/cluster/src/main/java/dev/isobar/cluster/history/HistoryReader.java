package dev.isobar.cluster.history;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveComponent.Sample;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.Rates;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** Reads one history, within a transaction. */
record HistoryReader(Sql sql, long keyId) {
    static final String EVENT_COLUMNS = "at, kind, run, detail, own";

    private static final String WHOLE_MOMENTS = "SELECT at, rates, rest FROM moment WHERE subject = ? AND";

    /** Enough for a card's sparkline. */
    private static final int RECENT = 60;

    private static final int SLICES = 400;

    /** A deploy comes a little before the first moment, and a kill a little after the last. */
    private static final Duration MARGIN = Duration.ofMinutes(2);

    private record Slice(Instant at, boolean resumes, Map<String, Rates> rates) {}

    /** An unknown key gets an id that no row has, so every query finds nothing. */
    static HistoryReader of(Sql sql, HistoryKey historyKey) throws SQLException, IOException {
        String query = "SELECT id FROM subject WHERE cluster = ? AND topology = ?";
        Optional<Long> id = sql.first(query, row -> row.getLong(1), historyKey.cluster(), historyKey.topology());
        return new HistoryReader(sql, id.orElse(-1L));
    }

    static HistoryEvent event(ResultSet row) throws SQLException {
        return new HistoryEvent(
                Sql.instant(row, 1),
                HistoryEvent.Kind.valueOf(row.getString(2)),
                row.getString(3),
                row.getString(4),
                row.getBoolean(5));
    }

    /** The time of the last moment up to then. */
    Optional<Instant> upTo(Instant time) throws SQLException, IOException {
        return firstTime("at <= ? ORDER BY at DESC", time);
    }

    /** The time of the first moment from then on. */
    Optional<Instant> from(Instant time) throws SQLException, IOException {
        return firstTime("at >= ? ORDER BY at", time);
    }

    private Optional<Instant> firstTime(String condition, Instant time) throws SQLException, IOException {
        return sql.first(
                "SELECT at FROM moment WHERE subject = ? AND " + condition, row -> Sql.instant(row, 1), keyId, time);
    }

    /** The moment at exactly this time, with its components' recent samples. */
    Optional<LiveTopology> moment(Optional<Instant> time) throws SQLException, IOException {
        if (time.isEmpty()) {
            return Optional.empty();
        }
        Instant at = time.get();
        List<Slice> before = sql.all(
                "SELECT at, resumes, rates FROM moment WHERE subject = ? AND at <= ? ORDER BY at DESC LIMIT " + RECENT,
                HistoryReader::slice,
                keyId,
                at);
        int unbroken =
                (int) before.stream().takeWhile(slice -> !slice.resumes()).count();
        List<Slice> recent = new ArrayList<>(before.subList(0, Math.min(before.size(), unbroken + 1)));
        Collections.reverse(recent);
        return sql.first(WHOLE_MOMENTS + " at = ?", row -> whole(row, samples(recent)), keyId, at);
    }

    /** The moments have no recent samples. */
    List<LiveTopology> momentsAfter(Instant time, int most) throws SQLException, IOException {
        return sql.all(WHOLE_MOMENTS + " at > ? ORDER BY at LIMIT ?", row -> whole(row, Map.of()), keyId, time, most);
    }

    Optional<LiveTopology> lastOf(String run) throws SQLException, IOException {
        return sql.first(WHOLE_MOMENTS + " run = ? ORDER BY at DESC", row -> whole(row, Map.of()), keyId, run);
    }

    Map<String, List<Sample>> trends(Instant from, Instant to) throws SQLException, IOException {
        Instant start = from(from).orElse(from);
        return samples(sql.all(
                """
                SELECT at, broken, rates FROM moment JOIN (
                  SELECT max(id) AS id, max(resumes) AS broken FROM moment WHERE subject = ?1 AND at BETWEEN ?2 AND ?3 GROUP BY at / ?4
                ) USING (id) ORDER BY at""", HistoryReader::slice, keyId, start, to, sliceMillis(start, to, LiveComponent.MAX_SAMPLES - 1)));
    }

    /** The period shrinks to the stored data: it starts and ends with a moment, or with an event close to a moment. */
    Optional<HistorySummary> overview(Duration length, Optional<Instant> around) throws SQLException, IOException {
        Optional<Instant> last =
                upTo(around.map(middle -> middle.plus(length.dividedBy(2))).orElse(History.END_OF_TIME));
        if (last.isEmpty()) {
            return Optional.empty();
        }
        Instant first = from(last.get().minus(length)).orElseThrow();
        long sliceMillis = sliceMillis(first, last.get(), SLICES);
        List<HistoryEvent> events = sql.all(
                "SELECT max(at), kind, run, detail, own FROM mark WHERE subject = ? AND at BETWEEN ? AND ? GROUP BY kind, at / ? ORDER BY 1",
                HistoryReader::event,
                keyId,
                first.minus(MARGIN),
                last.get().plus(MARGIN),
                sliceMillis);
        List<Instant> ends = new ArrayList<>(List.of(first, last.get()));
        events.forEach(event -> ends.add(event.at()));
        return Optional.of(new HistorySummary(
                Collections.min(ends),
                Collections.max(ends),
                sql.all(
                        "SELECT max(at), avg(flow), max(troubled), max(resumes) FROM moment WHERE subject = ? AND at BETWEEN ? AND ? GROUP BY at / ? ORDER BY 1",
                        row -> new HistorySummary.Point(
                                Sql.instant(row, 1),
                                row.getObject(2) == null ? OptionalDouble.empty() : OptionalDouble.of(row.getDouble(2)),
                                row.getBoolean(3),
                                row.getBoolean(4)),
                        keyId,
                        first,
                        last.get(),
                        sliceMillis),
                events));
    }

    List<HistoryEvent> events(Instant from, int most) throws SQLException, IOException {
        List<HistoryEvent> events = sql.all(
                "SELECT " + EVENT_COLUMNS
                        + " FROM mark WHERE subject = ? AND at >= ? ORDER BY at DESC, id DESC LIMIT ?",
                HistoryReader::event,
                keyId,
                from,
                most);
        Collections.reverse(events);
        return events;
    }

    private static long sliceMillis(Instant from, Instant to, int slices) {
        return Math.max(0, Duration.between(from, to).toMillis()) / slices + 1;
    }

    private static Slice slice(ResultSet row) throws SQLException, IOException {
        return new Slice(
                Sql.instant(row, 1), row.getBoolean(2), MomentReader.rates(CompressedJson.unpack(row.getBytes(3))));
    }

    private static LiveTopology whole(ResultSet row, Map<String, List<Sample>> recent)
            throws SQLException, IOException {
        return MomentReader.moment(
                Sql.instant(row, 1),
                CompressedJson.unpack(row.getBytes(3)),
                MomentReader.rates(CompressedJson.unpack(row.getBytes(2))),
                recent);
    }

    private static Map<String, List<Sample>> samples(List<Slice> slices) {
        Map<String, List<Sample>> samples = new HashMap<>();
        slices.forEach(slice -> slice.rates().forEach((id, rates) -> {
            List<Sample> own = samples.computeIfAbsent(id, absent -> new ArrayList<>());
            if (slice.resumes() && !own.isEmpty()) {
                own.add(new Sample(slice.at(), Rates.UNKNOWN));
            }
            own.add(new Sample(slice.at(), rates));
        }));
        samples.replaceAll((id, own) -> List.copyOf(own));
        return samples;
    }
}
