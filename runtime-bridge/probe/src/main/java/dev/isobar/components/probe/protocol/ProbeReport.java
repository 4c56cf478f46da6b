package dev.isobar.components.probe.protocol;

import dev.isobar.components.probe.protocol.RecordJson.MayBeMissing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One worker's metrics. It holds the totals of now and of a few seconds before, so that a single read gives rates.
 *
 * @param launch Storm's id of the worker process, which is new at each start
 * @param atMs by the worker's clock
 */
public record ProbeReport(String launch, long atMs, Snapshot now, Snapshot before) {
    private static final int VERSION = 1;

    /** Counts and times are totals since the worker started. */
    public record Snapshot(
            long uptimeMs, long heapUsed, long heapLive, long heapMax, long gcMs, List<Executor> executors) {}

    /** Each task that works on a thread of its own has an entry in {@code sideBusyNanos}. */
    public record Executor(
            int firstTask,
            int lastTask,
            long aliveNanos,
            long idleNanos,
            long blockedNanos,
            long throttledNanos,
            long queued,
            List<Long> sideBusyNanos,
            List<Component> components,
            @MayBeMissing @Nullable Long tickNanos) {}

    /**
     * A spout, a bolt or a fused step, in one executor.
     *
     * @param executing a histogram of execute latency: counts by nanoseconds
     * @param settling the same for a spout's complete latency, or a bolt's process latency
     * @param progress of those of its tasks that have any to report
     */
    public record Component(
            String id,
            List<Output> outputs,
            List<Input> inputs,
            Map<Long, Long> executing,
            Map<Long, Long> settling,
            List<Key> keys,
            @MayBeMissing @Nullable List<TaskProgress> progress) {}

    /** One stream that a component emits on. */
    public record Output(String stream, long emitted, long transferred, long acked, long failed, Mean complete) {
        /** Holds the acks and fails of a spout that is metered by the task hook, which Storm does not tell the stream. */
        public static final String UNKNOWN_STREAM = "";
    }

    /** One wire into a component, named as it is drawn. */
    public record Input(
            String component, String stream, long executed, long acked, long failed, Mean execute, Mean process) {}

    /** A hot key, with its share of the executor's tuples. The key's text is reported only while a wire is tapped. */
    public record Key(double share, @MayBeMissing @Nullable String text) {}

    /** A sum of latencies, and how many were added. */
    public record Mean(double nanos, long count) {
        public static final Mean NONE = new Mean(0, 0);

        public Mean plus(Mean other) {
            return new Mean(nanos + other.nanos, count + other.count);
        }

        public Mean minus(Mean other) {
            return new Mean(nanos - other.nanos, count - other.count);
        }

        /** 0 where the count is 0. */
        public double millis() {
            return count > 0 ? nanos / count / 1e6 : 0;
        }
    }

    /** Throws {@link NewerFormatException} for a report in a newer format. */
    public static ProbeReport parse(String json) throws IOException {
        return RecordJson.read(json, ProbeReport.class, VERSION);
    }

    public String json() {
        return RecordJson.write(this, VERSION);
    }
}
