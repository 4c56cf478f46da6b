package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.ChildJvms;
import dev.isobar.benchmarks.input.Checksum;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Scoreboard;
import dev.isobar.cluster.failure.PollingDeadline;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * One run of a job. It lets the side warm up, times it by the results that reach its sink, ends the input, and checks all
 * the results. Timing the results and not the reading gives a side no credit for work that it has only queued.
 */
final class Trial {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    /** Of a run, for each side alike. */
    record Length(Duration warmUp, Duration measured) {}

    private record Sample(long nanos, long rows, long cpuNanos, long checkpoints, long bytes) {}

    private final Job job;
    private final Runner runner;
    private final Scoreboard board;
    private final ExpectedResults expected;
    private ChildJvms jvms = new ChildJvms(List.of());

    Trial(Job job, Runner runner, Scoreboard board, ExpectedResults expected) {
        this.job = job;
        this.runner = runner;
        this.board = board;
        this.expected = expected;
    }

    Measurement run(Length length) throws Exception {
        // Results come at a steady share of the records, but for the last window of an input.
        long wholeWindows = 50 * Job.WINDOW_MILLIS;
        double recordsPerRow = (double) (wholeWindows * job.streams())
                / (double) expected.of(job, wholeWindows).rows();
        ChildJvms others = ChildJvms.running();
        Sample from;
        Sample middle;
        Sample to;
        Checksum right;
        try (AutoCloseable ignored = runner.launcher().launch()) {
            await(
                    "its JVM",
                    () -> !ChildJvms.running().without(others).processes().isEmpty());
            jvms = ChildJvms.running().without(others);
            awaitRows(1);
            // By now a second worker has started too.
            jvms = ChildJvms.running().without(others);
            Thread.sleep(length.warmUp().toMillis());
            awaitRows(job == Job.RUNNING_COUNT ? expected.visits().users() : 0);
            from = sampleAfter(Duration.ZERO);
            middle = sampleAfter(length.measured().dividedBy(2));
            to = sampleAfter(length.measured().dividedBy(2));
            right = expected.of(job, board.endInput());
            awaitRows(right.rows());
        }
        jvms.awaitExit();
        if (!board.results().equals(right)) {
            throw failure("gave " + board.results() + ", where " + right + " is right");
        }
        Measurement whole = between(from, to, recordsPerRow);
        System.err.printf(
                "  %s, %s: %,.0f/s (halves %,.0f and %,.0f), %.2f µs of processor time each%s%s; all %,d results are right%n",
                job.id(),
                runner.name(),
                whole.perSecond(),
                between(from, middle, recordsPerRow).perSecond(),
                between(middle, to, recordsPerRow).perSecond(),
                whole.cpuMicros(),
                whole.bytes() == 0 ? "" : ", %.1f bytes sent for each".formatted(whole.bytes()),
                board.checkpoints() == 0 ? "" : ", " + (to.checkpoints - from.checkpoints) + " checkpoints",
                right.rows());
        return whole;
    }

    private static Measurement between(Sample from, Sample to, double recordsPerRow) {
        double records = (double) (to.rows - from.rows) * recordsPerRow;
        return new Measurement(
                records * 1e9 / (double) (to.nanos - from.nanos),
                (double) (to.cpuNanos - from.cpuNanos) / 1e3 / records,
                (double) (to.bytes - from.bytes) / records);
    }

    /** Results come in bursts, so each sample is taken as one begins. */
    private Sample sampleAfter(Duration pause) throws InterruptedException {
        Thread.sleep(pause.toMillis());
        awaitRows(board.results().rows() + 1);
        return new Sample(
                System.nanoTime(),
                board.results().rows(),
                jvms.processorTime().toNanos(),
                board.checkpoints(),
                runner.bytesSent().getAsLong());
    }

    private void awaitRows(long rows) throws InterruptedException {
        await(rows + " results", () -> board.results().rows() >= rows);
    }

    private void await(String what, BooleanSupplier reached) throws InterruptedException {
        PollingDeadline deadline = new PollingDeadline(PATIENCE, Duration.ofMillis(5));
        while (true) {
            // Asked first, since a JVM may end right after its last result.
            boolean alive = jvms.areAlive();
            if (reached.getAsBoolean()) {
                return;
            }
            if (!alive || !deadline.pause()) {
                throw failure((alive ? "timed out" : "lost a JVM") + " while waiting for " + what + ", with "
                        + board.results().rows() + " given");
            }
        }
    }

    private IllegalStateException failure(String what) {
        return new IllegalStateException(job.id() + ", " + runner.name() + ": " + what);
    }
}
