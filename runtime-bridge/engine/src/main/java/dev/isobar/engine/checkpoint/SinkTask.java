package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.Tracer;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.deployment.StateException;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Writes one sink task's batches. The ledger and the rows are in different systems, so a transactional writer commits in
 * steps: claim the writer's name once, then for each batch save the intent and commit the rows with the batch's number.
 *
 * <p>The failure cases:
 *
 * <ul>
 *   <li>A crash before the intent is saved: nothing is written, and the rows are replayed.
 *   <li>A crash between the save and the commit: the next claim returns a lower number, so the intent is dropped and the
 *       replays are written.
 *   <li>A crash after the commit: the next claim returns the intent's number, so the intent is confirmed and the replays
 *       are skipped.
 *   <li>A commit whose reply is lost: the writer is reopened, and its claim settles the intent in the same way.
 *   <li>A replaced worker that is still running: its next save fails, and its successor's claim fences off its commit.
 * </ul>
 */
final class SinkTask {
    private final Sink sink;
    private final @Nullable StateStore store;
    private final TopologyContext context;
    private final OutputCollector collector;
    private final Secrets secrets;
    private final Environment environment;
    private final Emitter emitter;
    private final SinkVisits visits;
    private final Upstream upstream;

    private final ToIntFunction<SinkBatch.Input> keyGroup;
    private final FailureAttribution attribution = new FailureAttribution();
    private @Nullable Checkpoints checkpoints;
    private @Nullable SinkLedger ledger;
    private Sink.@Nullable Writer writer;

    /** Whether the writer has claimed this task's name, and its last intent is settled. */
    private boolean claimed;

    private long outOfTurnWrites;

    SinkTask(
            Sink sink,
            @Nullable StateStore store,
            TopologyContext context,
            OutputCollector collector,
            Secrets secrets) {
        this.sink = sink;
        this.store = store;
        this.context = context;
        this.collector = collector;
        this.secrets = secrets;
        this.environment = Environment.of(context);
        this.emitter = new Emitter(context, collector);
        this.visits = new SinkVisits(Tracer.of(context));
        this.upstream = new Upstream(context);
        this.keyGroup = keyGroups();
    }

    /**
     * The key group that would route a row if the sink had several tasks, as it may after a rollback. It comes from the
     * routing key, or else from the record id.
     */
    private ToIntFunction<SinkBatch.Input> keyGroups() {
        return sink.routingKey()
                .<ToIntFunction<SinkBatch.Input>>map(
                        key -> input -> KeyGroups.ofKey(input.row().select(key)))
                .orElse(input -> input.id().keyGroup());
    }

    private interface WriterCall {
        void run() throws IOException;
    }

    /** Closes the writer after any failure, because it may be broken. The next call opens a new one. */
    private void withWriter(WriterCall call) throws IOException {
        try {
            call.run();
        } catch (IOException | RuntimeException e) {
            Sink.Writer broken = writer;
            writer = null;
            claimed = false;
            try (broken) {
                throw e;
            }
        }
    }

    /** Restores the ledger, opens the writer and claims its name, skipping the steps that are already done. */
    void open() throws IOException {
        if (store != null && checkpoints == null) {
            checkpoints = Tasks.checkpoints(store, context, secrets);
        }
        withWriter(() -> {
            if (ledger == null) {
                ledger = restore();
            }
            if (writer() instanceof Sink.TransactionalWriter transactional && checkpoints != null && !claimed) {
                claim(transactional, checkpoints, ledger);
            }
        });
    }

    private Sink.Writer writer() throws IOException {
        if (writer == null) {
            // Opening can have side effects, such as replacing a file, so check first that this task is not fenced off.
            if (checkpoints != null) {
                checkpoints.verify();
            }
            String run = checkpoints == null
                    ? context.getStormId()
                    : checkpoints.lineage().run();
            writer = sink.open(Tasks.of(context, secrets, run));
        }
        return writer;
    }

    private SinkLedger restore() throws IOException {
        if (checkpoints == null) {
            return new SinkLedger(Map.of(), false, upstream, environment);
        }
        boolean appendOnly = sink.upsertKey().isEmpty();
        Map<String, byte[]> checkpoint = checkpoints.takeOver(new SinkInheritance(
                context,
                appendOnly,
                name -> writer() instanceof Sink.TransactionalWriter transactional ? transactional.claim(name) : 0,
                warning -> collector.reportError(new IOException(warning))));
        return new SinkLedger(checkpoint, appendOnly && checkpoints.hasSavepoint(), upstream, environment);
    }

    private void claim(Sink.TransactionalWriter transactional, Checkpoints own, SinkLedger known) throws IOException {
        // Finish any failed save first, so that the store has the intent that is about to be
        // settled. Verify again afterwards, because the claim may have raced with a successor's.
        own.verify();
        long committed = transactional.claim(own.name());
        own.verify();
        if (committed > known.lastBatch(own.name())) {
            throw new StateException(
                    "The sink has batches that the checkpoint of " + context.getThisComponentId()
                            + " does not know: the state store was restored from an older copy. Bring its data back, or submit with --fresh");
        }
        known.settle(own.name(), committed);
        claimed = true;
    }

    void mark(Tuple tuple) {
        upstream.take(tuple).ifPresent(card -> requireNonNull(ledger).advance(card, environment.millis()));
    }

    void keep(RecordId letter) {
        requireNonNull(ledger).filter().keep(letter);
    }

    /** Returns once each row is written, rejected or skipped. */
    void write(List<SinkBatch.Input> rows, FailureAttribution.Waiting waiting) throws IOException {
        SinkLedger known = requireNonNull(ledger);
        visits.begin(rows);
        IdentityHashMap<SinkBatch.Input, RecordedOutput> refused = new IdentityHashMap<>();
        withWriter(() -> {
            refuseUnsafe(rows, refused);
            if (claimed) {
                commit(rows, (Sink.TransactionalWriter) writer(), refused);
            } else {
                SinkBatch batch = plan(rows, refused);
                long outOfTurnBefore = outOfTurnWrites;
                List<Sink.Refusal> refusals =
                        batch.toWrite().isEmpty() ? List.of() : attribution.write(() -> writePlainly(batch), waiting);
                refuse(batch, refusals, refused);
                visits.written(batch);
                // A refusal or a row written out of turn changes the ledger, and so which rows are replays or stale.
                boolean planHolds = refusals.isEmpty() && outOfTurnWrites == outOfTurnBefore;
                known.confirm((planHolds ? batch : plan(rows, refused)).notes());
            }
        });
        boolean hasRejections = !refused.isEmpty() || known.filter().hasOutputs();
        for (SinkBatch.Input input : rows) {
            RecordedOutput recorded =
                    hasRejections ? refused.getOrDefault(input, known.filter().outputOf(input.id())) : null;
            if (recorded != null && !recorded.isEmpty()) {
                save();
                recorded.send(emitter, input.tuple(), input.row(), input.id(), null);
            }
            visits.finish(input, recorded);
        }
        // After a commit no save is needed: the saved intent covers these rows until the next one.
        if (!claimed || rows.isEmpty()) {
            save();
        }
    }

    private SinkBatch plan(List<SinkBatch.Input> rows, IdentityHashMap<SinkBatch.Input, RecordedOutput> refused) {
        return new SinkBatch(
                refused.isEmpty()
                        ? rows
                        : rows.stream()
                                .filter(input -> !refused.containsKey(input))
                                .toList(),
                requireNonNull(ledger),
                sink.upsertKey(),
                keyGroup);
    }

    /** A commit with a refusal writes nothing, so the batch is tried again without the refused rows. */
    private void commit(
            List<SinkBatch.Input> rows,
            Sink.TransactionalWriter transactional,
            IdentityHashMap<SinkBatch.Input, RecordedOutput> refused)
            throws IOException {
        SinkLedger known = requireNonNull(ledger);
        String name = requireNonNull(checkpoints).name();
        while (true) {
            SinkBatch batch = plan(rows, refused);
            if (batch.toWrite().isEmpty()) {
                known.confirm(batch.notes());
                save();
                return;
            }
            long number = known.intend(name, batch.notes());
            save();
            List<Sink.Refusal> refusals = transactional.commit(number, batch.rows());
            known.settle(name, refusals.isEmpty() ? number : 0);
            if (refusals.isEmpty()) {
                visits.written(batch);
                return;
            }
            refuse(batch, refusals, refused);
        }
    }

    private List<Sink.Refusal> writePlainly(SinkBatch batch) throws IOException {
        return writer().write(
                        batch.rows(),
                        index -> idempotencyKey(batch.toWrite().get(index).id()));
    }

    /** Includes the fingerprint, so that a result that comes out differently after a rollback gets a new key. */
    private String idempotencyKey(RecordId id) {
        HexFormat hex = HexFormat.of();
        return id.isIdentified()
                ? hex.toHexDigits(Hashes.combine(id.split(), id.position()))
                        + hex.toHexDigits(Hashes.combine(id.branch(), id.fingerprint()))
                : hex.toHexDigits(environment.random()) + hex.toHexDigits(environment.random());
    }

    private void refuse(
            SinkBatch batch, List<Sink.Refusal> refusals, IdentityHashMap<SinkBatch.Input, RecordedOutput> refused) {
        for (Sink.Refusal refusal : refusals) {
            refuse(batch.toWrite().get(refusal.row()), secrets.conceal(refusal.reason()), refused);
        }
    }

    private void refuseUnsafe(List<SinkBatch.Input> rows, IdentityHashMap<SinkBatch.Input, RecordedOutput> refused)
            throws IOException {
        Optional<List<String>> key = sink.upsertKey();
        if (key.isPresent()) {
            for (SinkBatch.Input input : requireNonNull(ledger).redriven().unsafeAmong(rows, key.get(), writer())) {
                refuse(input, RedrivenRows.REASON, refused);
            }
        }
    }

    private void refuse(
            SinkBatch.Input input, String reason, IdentityHashMap<SinkBatch.Input, RecordedOutput> refused) {
        RecordedOutput recorded = RecordedOutput.rejection(reason);
        refused.put(input, recorded);
        visits.finish(input, recorded);
        requireNonNull(ledger).filter().add(input.id(), recorded);
    }

    /** Writes one row out of turn for {@link FailureAttribution}, and returns whether the service accepted it. */
    boolean writeAlone(SinkBatch.Input input) throws IOException {
        IdentityHashMap<SinkBatch.Input, RecordedOutput> refused = new IdentityHashMap<>();
        refuseUnsafe(List.of(input), refused);
        SinkBatch batch = plan(List.of(input), refused);
        outOfTurnWrites++;
        visits.begin(List.of(input));
        refuse(batch, batch.toWrite().isEmpty() ? List.of() : writePlainly(batch), refused);
        visits.written(batch);
        visits.finish(input, null);
        if (refused.isEmpty()) {
            requireNonNull(ledger).confirm(batch.notes());
        }
        save();
        for (RecordedOutput recorded : refused.values()) {
            recorded.send(emitter, input.tuple(), input.row(), input.id(), null);
        }
        return refused.isEmpty() && !batch.toWrite().isEmpty();
    }

    private void save() throws IOException {
        StateStore.Changes changes = requireNonNull(ledger).takeChanges();
        if (checkpoints != null) {
            checkpoints.save(changes);
        }
    }
}
