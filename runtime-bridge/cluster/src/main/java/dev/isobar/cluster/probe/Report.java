package dev.isobar.cluster.probe;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A worker's report, as {@code dev.isobar.components.probe} writes it.
 *
 * @param launch the worker's id, which is new at each start
 * @param atMs by the worker's clock
 */
record Report(int version, String launch, long atMs, Snapshot now, Snapshot before) {
    static final int VERSION = 1;

    /** Totals since the worker started. */
    record Snapshot(long uptimeMs, long heapUsed, long heapLive, long heapMax, long gcMs, List<Executor> executors) {}

    /** A task that works on a thread of its own has an entry in {@code sideBusyNanos}. */
    record Executor(
            int firstTask,
            int lastTask,
            long aliveNanos,
            long idleNanos,
            long blockedNanos,
            long throttledNanos,
            long queued,
            List<Long> sideBusyNanos,
            List<Component> components) {}

    /** The two histograms are counts by nanoseconds. */
    record Component(
            String id,
            List<Output> outputs,
            List<Input> inputs,
            Map<Long, Long> executing,
            Map<Long, Long> settling,
            List<Key> keys) {}

    /** The stream is empty for the acks of a spout whose streams cannot be told apart. */
    record Output(String stream, long emitted, long transferred, long acked, long failed, Mean complete) {}

    record Input(String component, String stream, long executed, long acked, long failed, Mean execute, Mean process) {}

    /** The share is one of its executor's tuples. */
    record Key(
            double share,
            @JsonSetter(nulls = Nulls.SET) @Nullable String text) {}

    record Mean(double nanos, long count) {
        static final Mean NONE = new Mean(0, 0);

        Mean plus(Mean other) {
            return new Mean(nanos + other.nanos, count + other.count);
        }

        Mean minus(Mean other) {
            return new Mean(nanos - other.nanos, count - other.count);
        }

        /** 0 for the mean of nothing. */
        double millis() {
            return count > 0 ? nanos / count / 1e6 : 0;
        }
    }
}
