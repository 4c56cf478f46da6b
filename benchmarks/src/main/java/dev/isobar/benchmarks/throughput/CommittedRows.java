package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.input.RowHashes;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.benchmarks.input.Visits;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lets a running count read visits, and notes how long each took to come back as a committed row. It takes the rows out of
 * the table as it goes, and throws at one that is wrong or repeated.
 */
final class CommittedRows {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** At full speed, so many records are kept waiting for the topology. */
    private static final int BACKLOG = 20_000;

    private final Scoreboard board;
    private final Visits visits;
    private final PreparedStatement takeRows;
    private final int[] counts;
    /** By the hash of the row that a record must give. */
    private final Map<Long, Long> dueNanos = new HashMap<>();

    private long released;

    /** {@code takeRows} deletes the table's rows, and gives the user and the count of each. */
    CommittedRows(Scoreboard board, PreparedStatement takeRows) {
        this.board = board;
        this.visits = board.visits();
        this.takeRows = takeRows;
        this.counts = new int[visits.users()];
        board.release(0);
    }

    /** Returns once one record has come through. */
    void awaitStart() throws SQLException, InterruptedException {
        release(System.nanoTime());
        drain();
    }

    /** The records a second that the topology takes from a backlog. */
    double peakRate(Duration length) throws SQLException, InterruptedException {
        long start = System.nanoTime();
        long first = released;
        do {
            while (dueNanos.size() < BACKLOG) {
                release(start);
            }
            poll();
        } while (System.nanoTime() - start < length.toNanos());
        drain();
        return (double) (released - first) * 1e9 / (double) (System.nanoTime() - start);
    }

    /** Each delay counts from when its record was due, so a topology that reads late is not excused. */
    double p99Millis(double perSecond, Duration length) throws SQLException, InterruptedException {
        long records = (long) Math.ceil(perSecond * (double) length.toMillis() / 1e3);
        List<Long> delays = new ArrayList<>();
        long start = System.nanoTime();
        for (long record = 0; record < records; ) {
            long due = start + (long) ((double) record * 1e9 / perSecond);
            if (System.nanoTime() - due >= 0) {
                release(due);
                record++;
            } else {
                delays.addAll(poll());
            }
        }
        delays.addAll(drain());
        delays.sort(null);
        return (double) delays.get((int) Math.ceil(0.99 * delays.size()) - 1) / 1e6;
    }

    private void release(long due) {
        dueNanos.put(RowHashes.count(visits.user(released), ++counts[visits.userNumber(released)]), due);
        board.release(++released);
    }

    private List<Long> drain() throws SQLException, InterruptedException {
        List<Long> delays = new ArrayList<>();
        long start = System.nanoTime();
        while (!dueNanos.isEmpty()) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IllegalStateException(dueNanos.size() + " rows never came");
            }
            delays.addAll(poll());
        }
        return delays;
    }

    /** The delays of the rows that are new, after a pause of a millisecond. */
    private List<Long> poll() throws SQLException, InterruptedException {
        Thread.sleep(1);
        List<Long> delays = new ArrayList<>();
        try (ResultSet rows = takeRows.executeQuery()) {
            long now = System.nanoTime();
            while (rows.next()) {
                Long due = dueNanos.remove(RowHashes.count(rows.getString(1), rows.getLong(2)));
                if (due == null) {
                    throw new IllegalStateException(
                            "The count " + rows.getLong(2) + " of " + rows.getString(1) + " is wrong or repeated");
                }
                delays.add(now - due);
            }
        }
        return delays;
    }
}
