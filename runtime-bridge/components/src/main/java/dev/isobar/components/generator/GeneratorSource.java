package dev.isobar.components.generator;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Generates records. Each depends only on the seed and its number, however many tasks share the work. */
public final class GeneratorSource implements Source {
    private static final long serialVersionUID = 1;

    /** After a pause, a task catches up on at most this much lost time. */
    private static final long CATCH_UP_NANOS = TimeUnit.SECONDS.toNanos(1);

    private record Column(String name, Maker maker, boolean hidden) implements Serializable {}

    private final long seed;
    private final List<Column> columns = new ArrayList<>();
    private long count = Long.MAX_VALUE;
    private @Nullable Schedule schedule;
    private @Nullable Instant start;

    public GeneratorSource(long seed) {
        this.seed = new SplittableRandom(seed).nextLong();
    }

    public GeneratorSource field(String name, Maker maker) {
        return add(name, maker, false);
    }

    /** A value that only later fields use. */
    public GeneratorSource hiddenField(String name, Maker maker) {
        return add(name, maker, true);
    }

    private GeneratorSource add(String name, Maker maker, boolean hidden) {
        columns.add(
                new Column(name, maker.bind(columns.stream().map(Column::name).toList()), hidden));
        return this;
    }

    public GeneratorSource records(long records) {
        count = records;
        return this;
    }

    public GeneratorSource on(Schedule due) {
        schedule = due;
        return this;
    }

    /** Takes each record's time from the schedule, starting at this time, and emits without waiting for the clock. */
    public GeneratorSource startingAt(String time) {
        start = Instant.parse(time);
        return this;
    }

    @Override
    public List<String> fields() {
        return columns.stream()
                .filter(column -> !column.hidden())
                .map(Column::name)
                .toList();
    }

    @Override
    public Positions positions() {
        return Positions.NUMBERED;
    }

    @Override
    public Records open(Task task, Start from) {
        return open(task, from.only().position(), System::nanoTime);
    }

    Records open(Task task, long first, LongSupplier nanos) {
        return new Records() {
            private long next = first + Math.floorMod(task.index() - first, task.count());
            private OptionalLong startNanos = OptionalLong.empty();

            @Override
            public Optional<Item> next() {
                if (next >= count) {
                    return Optional.empty();
                }
                Schedule.Slot slot =
                        schedule == null ? new Schedule.Slot(0, OptionalLong.empty()) : schedule.slot(next);
                long offset = Math.round(slot.seconds() * 1e9);
                if (start == null && !isDue(offset)) {
                    return Optional.of(new Idle());
                }
                Instant time = Instant.ofEpochMilli(
                        start == null
                                ? System.currentTimeMillis()
                                : start.plusNanos(offset).toEpochMilli());
                Good record =
                        new Good(new Origin(task.component(), next + 1), ONLY_SPLIT, next, make(next, time, slot));
                next += task.count();
                return Optional.of(record);
            }

            private boolean isDue(long offset) {
                long now = nanos.getAsLong();
                startNanos = OptionalLong.of(Math.max(startNanos.orElse(now - offset), now - offset - CATCH_UP_NANOS));
                return now - startNanos.getAsLong() >= offset;
            }

            @Override
            public void close() {}
        };
    }

    private List<@Nullable Object> make(long number, Instant time, Schedule.Slot slot) {
        SplittableRandom random = new SplittableRandom(seed + number).split();
        boolean extra = schedule != null && slot.burst().isPresent() && random.nextDouble() < schedule.extraShare();
        List<Object> earlier = new ArrayList<>(columns.size());
        Maker.Draft draft = new Maker.Draft(number, time, random, earlier, extra ? slot.burst() : OptionalLong.empty());
        List<@Nullable Object> values = new ArrayList<>(columns.size() + 1);
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Object value = column.maker().make(draft);
            earlier.add(value);
            if (!column.hidden()) {
                values.add(value);
            }
        }
        return values;
    }
}
