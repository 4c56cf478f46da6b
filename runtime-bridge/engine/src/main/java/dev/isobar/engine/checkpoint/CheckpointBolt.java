package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.api.Task;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.Lineage;
import dev.isobar.engine.host.Backlog;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.HostBolt;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.Outages;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * What the stateful bolts share. Behind a {@link Backlog}, each takes all the tuples that are waiting, applies those that are
 * no replays, saves what has changed, and only then emits and acks. So a lone tuple is acked promptly, and under load one
 * checkpoint serves many.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
abstract class CheckpointBolt extends HostBolt {
    private static final long serialVersionUID = 1;
    private static final long REPORT_FULL_EVERY_MILLIS = 30_000;

    /** A step at work in one task. A method that throws an {@link IOException} has changed nothing, and is called again. */
    interface Operator {
        /** Takes a row that is no replay. */
        RecordedOutput apply(Row row, RecordId id, Tuple tuple, long now) throws Exception;

        /** Takes a tuple that is no row. */
        void signal(Tuple tuple, long now) throws IOException;

        default void progress(Upstream.Progress card, long now) {}

        /** Called after each batch, before its checkpoint. */
        default void settle(long now) throws IOException {}

        /** Whether this tuple, though checkpointed, is not to be acked yet. */
        default boolean holds(Tuple tuple) {
            return false;
        }
    }

    /** All that an operator may work with. */
    record Parts(
            TopologyContext context,
            Task task,
            Lineage lineage,
            State state,
            Upstream upstream,
            ReplayFilter filter,
            PendingOutput output) {}

    private final StateStore store;
    private transient TopologyContext context;
    private transient Environment environment;
    private transient OutputCollector collector;
    private transient Inputs inputs;
    private transient Backlog backlog;
    private transient @Nullable Checkpoints checkpoints;
    private transient @Nullable Parts parts;
    private transient Operator operator;
    private transient long budget;

    /** The new rows for which there is no room. They hold their source back. */
    private transient Deque<Tuple> withoutRoom;

    private transient long reportedFullAt;
    private transient List<Tuple> unacked;

    /** How many tuples of the batch have been taken. After a failure it goes on from there. */
    private transient int taken;

    CheckpointBolt(StateStore store) {
        this.store = store;
    }

    abstract Operator operator(Parts given) throws IOException;

    /** One that is not may be asked again where an edit has made its saved answer useless. */
    boolean isStateful() {
        return true;
    }

    int maxBatch() {
        return 10_000;
    }

    @Override
    protected void start(TopologyContext task, OutputCollector output) {
        context = task;
        collector = output;
        environment = Environment.of(task);

        inputs = new Inputs(task);
        withoutRoom = new ArrayDeque<>();
        unacked = new ArrayList<>();
        backlog = new Backlog(task, output, secrets());
        backlog.start(() -> {
            try {
                return checkpointNextBatch();
            } catch (RuntimeException e) {
                // The state in memory may be half changed. The next worker starts from the last checkpoint.
                throw new Error(e.getMessage(), e);
            }
        });
    }

    @Override
    protected void take(Tuple tuple) {
        backlog.add(tuple);
    }

    private boolean checkpointNextBatch() throws IOException {
        if (checkpoints == null) {
            checkpoints = Tasks.checkpoints(store, context, secrets());
        }
        if (parts == null) {
            parts = restore(checkpoints);
        }
        // With no ackers nothing limits the rows under way, but a full queue.
        List<Tuple> batch =
                withoutRoom.size() < Backlog.MAX_HELD || taken > 0 ? backlog.nextBatch(maxBatch()) : List.of();
        long now = environment.millis();
        budget = environment.stateBudget(parts.state().bytes());
        while (!withoutRoom.isEmpty() && parts.state().bytes() < budget) {
            takeRow(withoutRoom.getFirst(), parts, now, /* mayWait= */ false);
            withoutRoom.removeFirst();
        }
        for (; taken < batch.size(); taken++) {
            take(batch.get(taken), parts, now);
        }
        operator.settle(now);
        parts.filter().save();
        checkpoints.save(parts.state().takeChanges());
        parts.output().send();
        ack();
        reportIfFull(now);
        return !batch.isEmpty();
    }

    private Parts restore(Checkpoints from) throws IOException {
        State state = State.of(from.takeOver(card -> {
            Map<String, byte[]> entries = new HashMap<>();
            card.inherit(Tasks.keyGroups(context), true, (earlier, groups) -> State.inherit(earlier, groups, entries));
            return entries;
        }));
        Upstream upstream = new Upstream(context);
        Parts restored = new Parts(
                context,
                Tasks.of(context, secrets(), from.lineage()),
                from.lineage(),
                state,
                upstream,
                new ReplayFilter(state, upstream, environment),
                new PendingOutput(context, collector));
        operator = operator(restored);
        return restored;
    }

    private void take(Tuple tuple, Parts task, long now) throws IOException {
        if (inputs.isRow(tuple)) {
            takeRow(tuple, task, now, /* mayWait= */ true);
            return;
        }
        if (tuple.getSourceStreamId().equals(Streams.MARKS)) {
            task.upstream().take(tuple).ifPresent(card -> {
                task.filter().pass(card, task.upstream(), now);
                operator.progress(card, now);
            });
        } else {
            operator.signal(tuple, now);
        }
        unacked.add(tuple);
    }

    private void takeRow(Tuple tuple, Parts task, long now, boolean mayWait) throws IOException {
        RecordId id = inputs.id(tuple);
        Row row = inputs.row(tuple);
        RecordedOutput answer = task.filter().answerTo(id);
        if (answer != null && !answer.isEmpty() && !answer.fits(context, row)) {
            answer = isStateful() ? answer.asMisfit(row) : null;
        }
        Throwable cause = null;
        if (answer == null) {
            if (mayWait && (!withoutRoom.isEmpty() || task.state().bytes() >= budget)) {
                withoutRoom.add(tuple);
                return;
            }
            try {
                answer = operator.apply(row, id, tuple, now);
            } catch (Exception | StackOverflowError e) {
                if (isOutage(e)) {
                    throw e instanceof IOException plain ? plain : new IOException(BadValueException.reason(e), e);
                }
                answer = RecordedOutput.rejection(secrets().conceal(BadValueException.reason(e)));
                cause = e instanceof BadValueException ? e.getCause() : e;
            }
            task.filter().add(id, answer);
        }
        task.output().answer(tuple, row, id, answer, cause);
        unacked.add(tuple);
    }

    boolean isOutage(Throwable failure) {
        return Outages.isOutage(failure);
    }

    private void ack() {
        List<Tuple> held = new ArrayList<>();
        for (Tuple tuple : unacked) {
            if (operator.holds(tuple)) {
                held.add(tuple);
            } else {
                collector.ack(tuple);
            }
        }
        unacked = held;
        backlog.setAside(Stream.concat(held.stream(), withoutRoom.stream()).toList());
        backlog.finishBatch();
        taken = 0;
    }

    private void reportIfFull(long now) {
        if (!withoutRoom.isEmpty() && Math.abs(now - reportedFullAt) >= REPORT_FULL_EVERY_MILLIS) {
            reportedFullAt = now;
            collector.reportError(new StateFull(budget));
        }
    }

    /** The store's connection ends with the worker. */
    @Override
    public void cleanup() {
        backlog.stop();
    }
}
