package dev.isobar.benchmarks.drawn;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.RowHashes;
import dev.isobar.benchmarks.input.Scoreboard;
import java.time.Instant;
import java.util.List;

/**
 * Tallies a job's results. It is transactional so that the engine does for it what it does for an exact sink. It keeps no
 * batch number, since a run in which a worker dies is void.
 */
public record TallySink(String scoreboard, Job job) implements Sink {
    @Override
    public Writer open(Task task) {
        Scoreboard.Tally tally = Scoreboard.open(scoreboard).tally();
        return new TransactionalWriter() {
            @Override
            public long claim(String name) {
                return 0;
            }

            @Override
            public List<Refusal> commit(long batch, List<Row> rows) {
                return write(rows);
            }

            @Override
            public List<Refusal> write(List<Row> rows) {
                rows.forEach(row -> tally.add(hash(row)));
                return List.of();
            }
        };
    }

    private long hash(Row row) {
        return switch (job) {
            case AD_CAMPAIGNS ->
                RowHashes.views(
                        text(row, "campaign_id"),
                        requireNonNull(row.get("window_start", Instant.class)).toEpochMilli(),
                        number(row, "views"));
            case RUNNING_COUNT -> RowHashes.count(text(row, "user"), number(row, "count"));
            case WINDOWED_JOIN ->
                RowHashes.pair(
                        number(row, "order_id"), number(row, "amount"), text(row, "method"), number(row, "paid"));
        };
    }

    private static String text(Row row, String field) {
        return requireNonNull(row.get(field, String.class));
    }

    private static long number(Row row, String field) {
        return requireNonNull(row.get(field, Long.class));
    }
}
