package dev.isobar.benchmarks.input;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/**
 * A mapped file that the benchmark shares with the JVMs of a side. Sources take their record numbers from it, and sinks
 * tally their rows in it, so every side is measured by the same code and by none of its own metrics.
 */
public final class Scoreboard {
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    /** Each value has a slot of its own, so that no two threads write to one cache line. */
    private static final int SLOT = 128;

    private static final int MAX_TASKS = 16;
    private static final int USERS = 0;
    private static final int CHECKPOINTS = SLOT;
    /** No source has read this number or a later one. Its sign bit says that it is the end of the input. */
    private static final int GRANTED = 2 * SLOT;

    private static final int SINKS = 3 * SLOT;
    private static final int RELEASED = 4 * SLOT;
    private static final int POSITIONS = 5 * SLOT;
    private static final int TALLIES = POSITIONS + MAX_TASKS * SLOT;
    private static final int SIZE = TALLIES + MAX_TASKS * SLOT;

    /** How many numbers a source takes at once. */
    private static final int BLOCK = 1_000;

    /** No source gets further than this ahead of another, as with live streams. Otherwise one could fill a join. */
    static final int MAX_LEAD = 20_000;

    private final ByteBuffer memory;

    private Scoreboard(Path file) {
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            memory = channel.map(FileChannel.MapMode.READ_WRITE, 0, SIZE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces the file with an empty scoreboard. */
    public static Scoreboard create(Path file, Visits visits) throws IOException {
        Files.deleteIfExists(file);
        Scoreboard board = new Scoreboard(file);
        board.set(USERS, visits.users());
        board.release(Long.MAX_VALUE);
        return board;
    }

    public static Scoreboard open(String file) {
        return new Scoreboard(Path.of(file));
    }

    public Visits visits() {
        return new Visits((int) get(USERS));
    }

    /** For the source task that reads every {@code partitions}th record of one of the job's streams. */
    public Cursor cursor(Job job, int stream, int partition, int partitions) {
        return new Cursor(stream * partitions + partition, job.streams() * partitions, partition, partitions);
    }

    /** For one sink task. */
    public Tally tally() {
        return new Tally(TALLIES + SLOT * (int) (long) LONGS.getAndAdd(memory, SINKS, 1L));
    }

    /** Makes the sources wait once they have read this many records of each stream. */
    public void release(long records) {
        set(RELEASED, records);
    }

    /** Ends every stream after the same number of records, and returns that number. */
    public long endInput() {
        return (long) LONGS.getAndBitwiseOr(memory, GRANTED, Long.MIN_VALUE) & Long.MAX_VALUE;
    }

    /** Of all sink tasks so far. */
    public Checksum results() {
        return new Checksum(total(0), total(Long.BYTES));
    }

    /** For a side that has periodic checkpoints, which it numbers from 1. */
    public void completed(long checkpoint) {
        set(CHECKPOINTS, checkpoint);
    }

    public long checkpoints() {
        return get(CHECKPOINTS);
    }

    private long total(int offset) {
        return IntStream.range(0, MAX_TASKS)
                .mapToLong(task -> get(TALLIES + task * SLOT + offset))
                .sum();
    }

    private long get(int place) {
        return (long) LONGS.getAcquire(memory, place);
    }

    private void set(int place, long value) {
        LONGS.setRelease(memory, place, value);
    }

    /** The numbers of the records that one source task reads. */
    public final class Cursor {
        /** The task is too far ahead of another, or its next record is not released. */
        public static final long WAIT = -1;

        public static final long END = -2;

        private final int task;
        private final int tasks;
        private final int step;
        private long next;
        private long limit;

        private Cursor(int task, int tasks, int first, int step) {
            this.task = task;
            this.tasks = tasks;
            this.next = first;
            this.step = step;
        }

        /** A record's number, {@link #WAIT} or {@link #END}. */
        public long next() {
            while (next >= limit) {
                set(POSITIONS + task * SLOT, next);
                long granted = get(GRANTED);
                long wanted = Math.min(next + BLOCK, get(RELEASED));
                if (granted < 0) {
                    limit = granted & Long.MAX_VALUE;
                    if (next >= limit) {
                        return END;
                    }
                } else if (next >= wanted || next - slowest() > MAX_LEAD) {
                    return WAIT;
                } else if (LONGS.compareAndSet(memory, GRANTED, granted, Math.max(granted, wanted))) {
                    limit = wanted;
                }
            }
            next += step;
            return next - step;
        }

        public long position() {
            return next;
        }

        /** Goes on with this task's first record at or after a position. */
        public void skipTo(long position) {
            next = position + Math.floorMod(next - position, step);
        }

        private long slowest() {
            return IntStream.range(0, tasks)
                    .mapToLong(other -> get(POSITIONS + other * SLOT))
                    .min()
                    .orElseThrow();
        }
    }

    /** The checksum of the rows that one sink task has taken. */
    public final class Tally {
        private final int place;
        private long rows;
        private long sum;

        private Tally(int place) {
            this.place = place;
        }

        public void add(long hash) {
            sum += hash;
            rows++;
            set(place + Long.BYTES, sum);
            set(place, rows);
        }
    }
}
