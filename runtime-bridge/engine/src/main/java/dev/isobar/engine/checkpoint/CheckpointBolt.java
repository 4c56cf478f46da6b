package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.api.Task;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.StateQueries;
import dev.isobar.components.probe.Tracer;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.Lineage;
import dev.isobar.engine.host.Backlog;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.FailedAttempts;
import dev.isobar.engine.host.HostBolt;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.Outages;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.host.TupleRecords;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateMemory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * The base of the bolts that checkpoint. It takes all the tuples waiting in its {@link Backlog}, applies those that are not
 * replays, saves the changed state, and only then emits and acks. A lone tuple is thus acked promptly, and under load one
 * checkpoint serves many.
 *
 * <p>That order makes each failure safe:
 *
 * <ul>
 *   <li>A crash before the save: nothing was emitted or acked, so the batch is replayed onto the last checkpoint.
 *   <li>A crash after the save, or a lost tuple downstream: the {@link ReplayFilter} was saved with the state, so the
 *       replay changes nothing and its {@link RecordedOutput} is emitted again.
 *   <li>The store is down: the batch stays in the backlog, and the save is retried.
 *   <li>Another worker has taken the task over: the save fails and this worker ends, without emitting the batch.
 * </ul>
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
abstract class CheckpointBolt extends HostBolt {
    private static final long serialVersionUID = 1;
    private static final long REPORT_FULL_EVERY_MILLIS = 30_000;
    private static final long SUMMARY_EVERY_MILLIS = 250;
    private static final int MOST_RECORDS = 10_000;

    /** A batch that is applied in less time may be followed by one twice as large. */
    private static final long QUICK_BATCH_MILLIS = 25;

    /** A batch that changes more is saved in several checkpoints, since each is made on the heap. */
    private static final long LARGEST_CHECKPOINT_BYTES = 4 << 20;

    /** The parts of the task that an operator uses. */
    record Parts(
            TopologyContext context,
            Task task,
            Lineage lineage,
            State state,
            Upstream upstream,
            ReplayFilter filter,
            PendingOutput output,
            Tracer tracer) {}

    private final StateStore store;
    private transient TopologyContext context;
    private transient Environment environment;
    private transient OutputCollector collector;
    private transient Inputs inputs;
    private transient Backlog backlog;
    private transient @Nullable Checkpoints checkpoints;
    private transient @Nullable Parts parts;
    private transient TaskOperator operator;
    private transient @Nullable StateQueries queries;
    private transient long restoredAt;
    private transient long budget;
    private transient int batchSize;

    private transient StateMemory memory;
    private transient OutputWidths widths;

    private transient WaitingRows waitingForMemory;

    private transient long reportedFullAt;
    private transient List<Tuple> unacked;
    private transient Set<Tuple> failed;

    /** Null where an outage holds the task. */
    private transient @Nullable FailedAttempts attempts;

    /** What the probe's thread reads, since only the backlog's thread may touch the state. */
    private transient volatile TaskProgress progress;

    private transient long summarizedAt;

    // How many tuples of the current batch are applied, and how many records of the next. A retry resumes there.
    private transient int taken;
    private transient int takenRecords;

    CheckpointBolt(StateStore store) {
        this.store = store;
    }

    abstract TaskOperator operator(Parts given) throws IOException;

    /** False for a step that can safely be applied again when an edit has made its recorded output invalid. */
    boolean isStateful() {
        return true;
    }

    /** The fields by which state is kept. Empty for a step that remembers nothing of its own. */
    Optional<List<String>> key() {
        return Optional.empty();
    }

    /** True for a step that need not keep its records' order, where one that always fails must not hold up the others. */
    boolean failsTuplesInAnOutage() {
        return false;
    }

    /** The most records of a batch while they are slow to apply. */
    int slowBatch() {
        return MOST_RECORDS;
    }

    @Override
    protected void start(TopologyContext task, OutputCollector output) {
        context = task;
        collector = output;
        environment = Environment.of(task);

        inputs = new Inputs(task);
        batchSize = slowBatch();
        widths = OutputWidths.of(task);

        unacked = new ArrayList<>();
        failed = new HashSet<>();
        attempts = failsTuplesInAnOutage() ? new FailedAttempts(task, output, secrets()) : null;
        progress = TaskProgress.NONE;
        Probe.of(task).ifPresent(probe -> probe.reportProgress(task.getThisComponentId(), () -> progress));
        backlog = new Backlog(task, output, secrets());
        queries =
                key().flatMap(key -> StateQueries.of(task, key, backlog::wake)).orElse(null);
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
        // With no ackers, max spout pending does not apply, so only a full backlog holds the source back.
        List<Tuple> batch =
                unacked.size() < Backlog.MAX_HELD || waitingForMemory.isEmpty() || taken > 0 || takenRecords > 0
                        ? backlog.nextBatch(batchSize, operator.lingerUnderLoadMillis())
                        : List.of();
        long now = environment.millis();
        budget = environment.stateBudget(parts.state().bytes());
        Parts task = parts;
        waitingForMemory.admit(
                budget,
                now,
                operator::awaitedSplits,
                (records, index) -> takeRow(records, index, task, now, /* mayWait= */ false));
        for (; taken < batch.size(); taken++) {
            take(batch.get(taken), parts, now);
        }
        resize(batch, environment.millis() - now);
        save(parts, now);
        parts.output().send();
        ack();
        reportIfFull(now);
        summarize(parts.state(), now);
        if (queries != null) {
            // After the save, so that an answer has nothing that a crash could undo.
            queries.answer(now, restoredAt, operator::find);
        }
        return !batch.isEmpty();
    }

    private void resize(List<Tuple> batch, long millis) {
        if (millis > 4 * QUICK_BATCH_MILLIS) {
            batchSize = slowBatch();
        } else if (batchSize < MOST_RECORDS
                && millis < QUICK_BATCH_MILLIS
                && batch.stream().mapToInt(Streams::recordsIn).sum() > batchSize / 2) {
            batchSize = Math.min(MOST_RECORDS, 2 * batchSize);
        }
    }

    private void save(Parts task, long now) throws IOException {
        operator.beforeCheckpoint(now);
        task.filter().save();
        StateStore.Changes changes = task.state().takeChanges(now);
        operator.addTo(changes);
        requireNonNull(checkpoints).save(changes);
    }

    private Parts restore(Checkpoints from) throws IOException {
        Map<String, byte[]> checkpoint = from.takeOver(card -> {
            Map<String, byte[]> entries = new HashMap<>();
            card.inherit(
                    Tasks.keyGroups(context),
                    true,
                    (earlier, segments, groups) ->
                            State.inherit(earlier, segments, groups, entries, from::writeSegment));
            return entries;
        });
        if (memory != null) {
            memory.deleteFiles();
        }
        // Half, which leaves room for the other tasks' state to grow, and for what cannot go to the disk.
        memory = new StateMemory(held ->
                environment.stateBudget(parts == null ? held : parts.state().bytes()) / 2);
        State state = State.of(checkpoint, from::readSegments, memory);
        Upstream upstream = new Upstream(context);
        Parts restored = new Parts(
                context,
                Tasks.of(context, secrets(), from.lineage().run()),
                from.lineage(),
                state,
                upstream,
                new ReplayFilter(state, upstream, environment),
                new PendingOutput(context, collector),
                Tracer.of(context));
        restoredAt = environment.millis();
        waitingForMemory = new WaitingRows(state);
        operator = operator(restored);
        return restored;
    }

    private void take(Tuple tuple, Parts task, long now) throws IOException {
        if (inputs.isRow(tuple)) {
            TupleRecords records = inputs.records(tuple);
            for (; takenRecords < records.size() && (failed.isEmpty() || !failed.contains(tuple)); takenRecords++) {
                if (task.state().unsavedBytes() > LARGEST_CHECKPOINT_BYTES) {
                    save(task, now);
                }
                int ahead = records.prefetch(takenRecords);
                if (ahead > 0) {
                    operator.expect(records, takenRecords, takenRecords + ahead);
                }
                takeRow(records, takenRecords, task, now, /* mayWait= */ true);
            }
            takenRecords = 0;
        } else if (tuple.getSourceStreamId().equals(Streams.MARKS)) {
            task.upstream().take(tuple).ifPresent(card -> {
                task.filter().advance(card, now);
                operator.progress(card, now);
            });
        } else if (tuple.getSourceStreamId().equals(StreamNames.LETTERS)) {
            task.filter().keep((RecordId) tuple.getValue(0));
        } else {
            operator.signal(tuple, now);
        }
        unacked.add(tuple);
    }

    private void takeRow(TupleRecords records, int index, Parts task, long now, boolean mayWait) throws IOException {
        Tuple tuple = records.tuple();
        RecordId id = records.id(index);
        Row row = records.row(index);
        RecordedOutput recorded = task.filter().outputOf(id);
        if (recorded != null && !recorded.isEmpty() && !recorded.fits(widths, row)) {
            recorded = isStateful() ? recorded.asMismatch(row) : null;
        }
        boolean replay = recorded != null;
        if (!replay && mayWait && waitingForMemory.holdBack(records, index)) {
            return;
        }
        Visit visit = id.trace() == 0 ? Visit.NONE : task.tracer().visit(id, records.alone(index));
        Throwable cause = null;
        if (recorded == null) {
            try {
                recorded = operator.apply(row, id, tuple, now);
                if (visit.isNoted() && recorded.isEmpty()) {
                    task.output().afterwards(operator.absorbed(visit, row, id, now));
                }
            } catch (Exception | StackOverflowError e) {
                if (isOutage(e)) {
                    visit.end(Outcome.FAILED, "");
                    if (attempts != null) {
                        attempts.failed(id, e);
                        failed.add(tuple);
                        return;
                    }
                    throw e instanceof IOException plain ? plain : new IOException(BadValueException.reason(e), e);
                }
                recorded = RecordedOutput.rejection(secrets().conceal(BadValueException.reason(e)));
                cause = e instanceof BadValueException ? e.getCause() : e;
            }
            task.filter().add(id, recorded);
            if (attempts != null) {
                attempts.succeeded(id);
            }
        }
        task.output().add(tuple, row, id, recorded, cause);
        if (visit.isNoted() && (replay || !recorded.isEmpty())) {
            RecordedOutput output = recorded;
            task.output().afterwards(() -> {
                output.addTo(visit, row);
                visit.end(replay ? Outcome.REPLAYED : Outcome.EMITTED, "");
            });
        }
    }

    boolean isOutage(Throwable failure) {
        return Outages.isOutage(failure);
    }

    private void ack() {
        Set<Tuple> unfinished = Collections.newSetFromMap(new IdentityHashMap<>(0));
        waitingForMemory.tuples().forEach(unfinished::add);
        List<Tuple> held = new ArrayList<>();
        for (Tuple tuple : unacked) {
            if (unfinished.contains(tuple) || operator.holds(tuple)) {
                held.add(tuple);
            } else if (failed.remove(tuple)) {
                collector.fail(tuple);
            } else {
                collector.ack(tuple);
            }
        }
        unacked = held;
        backlog.setAside(held);
        backlog.finishBatch();
        taken = 0;
    }

    private void reportIfFull(long now) {
        if (!waitingForMemory.isEmpty() && Math.abs(now - reportedFullAt) >= REPORT_FULL_EVERY_MILLIS) {
            reportedFullAt = now;
            collector.reportError(new StateFull(budget));
        }
    }

    private void summarize(State state, long now) {
        if (Math.abs(now - summarizedAt) >= SUMMARY_EVERY_MILLIS) {
            summarizedAt = now;
            operator.summary(now)
                    .ifPresent(summary -> progress = TaskProgress.of(new TaskProgress.State(
                            summary.watermark(),
                            summary.hold(),
                            summary.openWindows(),
                            summary.keys(),
                            state.bytes() + memory.onDisk(),
                            budget + (state.canSpill() ? memory.onDisk() + memory.freeOnDisk() : 0),
                            waitingForMemory.isFull(now))));
        }
    }

    /** The store's connection is not closed here; it ends with the worker. */
    @Override
    public void cleanup() {
        backlog.stop();
    }
}
