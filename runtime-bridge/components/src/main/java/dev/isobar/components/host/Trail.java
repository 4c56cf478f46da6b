package dev.isobar.components.host;

import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Where a row came from, on its way through a task.
 *
 * @param origin as it entered the task, perhaps with the stamp of then
 */
record Trail(String origin, @Nullable Stamp stamp) {
    static Trail of(Tuple tuple) {
        String origin = Streams.origin(tuple);
        return new Trail(origin, Stamp.in(origin, tuple.getSourceTask()).orElse(null));
    }

    /** That of the {@code index}th row that a step made of this one. */
    Trail child(long step, int index) {
        return stamp == null ? this : new Trail(origin, stamp.child(step, index));
    }

    /** The last field of a tuple that this task sends. */
    String sentBy(int task) {
        return stamp == null ? Stamp.strip(origin) : stamp.on(origin, task);
    }
}
