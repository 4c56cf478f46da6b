package dev.isobar.benchmarks.drawn;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.benchmarks.input.AdEvents;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Orders;
import dev.isobar.benchmarks.input.Payments;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.benchmarks.input.Visits;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads one of a job's streams. */
public record InputSource(String scoreboard, Job job, int stream) implements Source {
    @Override
    public List<String> fields() {
        return switch (job) {
            case AD_CAMPAIGNS -> List.of("text");
            case RUNNING_COUNT -> List.of("user");
            case WINDOWED_JOIN ->
                stream == Orders.STREAM
                        ? List.of("order_id", "at", "amount")
                        : List.of("order_id", "at", "method", "paid");
        };
    }

    @Override
    public Positions positions() {
        return Positions.NUMBERED;
    }

    @Override
    public Records open(Task task, Start start) {
        Scoreboard board = Scoreboard.open(scoreboard);
        Scoreboard.Cursor cursor = board.cursor(job, stream, task.index(), task.count());
        cursor.skipTo(start.only().position());
        LongFunction<List<@Nullable Object>> records = records(board.visits());
        return new Records() {
            @Override
            public Optional<Item> next() {
                long number = cursor.next();
                if (number < 0) {
                    return number == Scoreboard.Cursor.END ? Optional.empty() : Optional.of(new Idle());
                }
                return Optional.of(
                        new Good(new Origin(task.component(), number + 1), ONLY_SPLIT, number, records.apply(number)));
            }

            @Override
            public void close() {}
        };
    }

    private LongFunction<List<@Nullable Object>> records(Visits visits) {
        AdEvents events = new AdEvents();
        return switch (job) {
            case AD_CAMPAIGNS -> number -> values(events.json(number));
            case RUNNING_COUNT -> number -> values(visits.user(number));
            case WINDOWED_JOIN ->
                stream == Orders.STREAM
                        ? number -> values(number, at(number), Orders.amount(number))
                        : number -> values(
                                Payments.order(number), at(number), Payments.method(number), Payments.paid(number));
        };
    }

    private static Instant at(long number) {
        return Instant.ofEpochMilli(Job.timeOf(number));
    }

    private static List<@Nullable Object> values(Object... fields) {
        List<@Nullable Object> values = new ArrayList<>(fields.length);
        for (Object field : fields) {
            values.add(field);
        }
        return values;
    }
}
