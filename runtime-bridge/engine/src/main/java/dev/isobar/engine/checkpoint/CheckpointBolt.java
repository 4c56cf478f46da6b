package dev.isobar.engine.checkpoint;

import dev.isobar.api.Step;
import dev.isobar.api.Store;
import dev.isobar.engine.host.Backlog;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.HostBolt;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.Mark;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * What the stateful bolts share. Behind a {@link Backlog}, each takes all the tuples that are waiting, applies them, saves
 * what has changed, and only then emits and acks. So a lone tuple is acked promptly, and under load one checkpoint serves
 * many.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
abstract class CheckpointBolt extends HostBolt {
    private static final long serialVersionUID = 1;
    private static final int MAX_BATCH = 10_000;

    /** A step at work in one task. */
    interface Work {
        /** Takes a row or a signal. */
        void take(Tuple tuple, Shift shift);

        /** Called after each batch, before its checkpoint. */
        void settle(Shift shift);

        /** Whether this tuple, though checkpointed, is not to be acked yet. */
        default boolean holds(Tuple tuple) {
            return false;
        }
    }

    /** Ends the worker, as an exception in an executor does. The next one starts from the last checkpoint. */
    private static final class Unrecoverable extends Error {
        private static final long serialVersionUID = 1;

        Unrecoverable(Exception cause) {
            super(cause.getMessage(), cause);
        }
    }

    private record Restored(State state, Seen seen, Work work) {}

    /** A batch that is in the state in memory. A failed save is tried again from here. */
    private record Applied(Shift shift, Store.Changes changes) {}

    private final Step step;
    private final Store store;

    private transient TopologyContext context;
    private transient OutputCollector collector;
    private transient Emitter emitter;
    private transient Inputs inputs;
    private transient Backlog backlog;
    private transient List<Tuple> unacked;
    private transient Store.@Nullable Entries entries;
    private transient @Nullable Restored restored;
    private transient @Nullable Applied applied;

    CheckpointBolt(Step step, Store store) {
        this.step = step;
        this.store = store;
    }

    abstract Work work(TopologyContext task, State state);

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step);
    }

    @Override
    protected void start(TopologyContext task, OutputCollector output) {
        context = task;
        collector = output;
        emitter = new Emitter(task, output);
        inputs = new Inputs();
        unacked = new ArrayList<>();
        backlog = new Backlog(task, output, secrets());
        backlog.start(() -> {
            try {
                checkpointNextBatch();
            } catch (Store.LostException | RuntimeException e) {
                throw new Unrecoverable(e);
            }
        });
    }

    @Override
    protected void take(Tuple tuple) {
        backlog.add(tuple);
    }

    private void checkpointNextBatch() throws IOException, InterruptedException {
        if (entries == null) {
            entries = store.open(Tasks.of(context, secrets()));
        }
        if (restored == null) {
            State state = State.of(entries.load());
            restored =
                    new Restored(state, new Seen(state, Streams.senders(context, Streams.MARKS)), work(context, state));
        }
        if (applied == null) {
            applied = apply(backlog.nextBatch(MAX_BATCH), restored);
        }
        if (!applied.changes().isEmpty()) {
            entries.save(applied.changes());
        }
        applied.shift().finish();
        applied = null;
        ack(restored.work());
    }

    private Applied apply(List<Tuple> batch, Restored task) {
        Shift shift = new Shift(collector, emitter, inputs, task.seen(), System.currentTimeMillis());
        for (Tuple tuple : batch) {
            if (tuple.getSourceStreamId().equals(Streams.MARKS)) {
                task.seen().mark(tuple.getSourceTask(), Mark.of(tuple));
            }
            task.work().take(tuple, shift);
        }
        task.work().settle(shift);
        task.seen().save();
        unacked.addAll(batch);
        return new Applied(shift, task.state().takeChanges());
    }

    private void ack(Work work) {
        List<Tuple> held = new ArrayList<>();
        for (Tuple tuple : unacked) {
            if (work.holds(tuple)) {
                held.add(tuple);
            } else {
                collector.ack(tuple);
            }
        }
        unacked = held;
        backlog.setAside(unacked);
        backlog.finishBatch();
    }

    /** The store's connection ends with the worker. */
    @Override
    public void cleanup() {
        backlog.stop();
    }
}
