package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.Backlog;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.TupleRecords;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.tuple.Tuple;

/** Runs the step in one task of a {@link CheckpointBolt}. A method that throws an {@link IOException} must have changed nothing, and is called again. */
interface TaskOperator {
    /** Applies a row that is not a replay, and returns what to emit for it. */
    RecordedOutput apply(Row row, RecordId id, Tuple tuple, long now) throws Exception;

    /** Says which records come next, so that their state can be fetched from memory together. */
    default void expect(TupleRecords records, int from, int to) {}

    /** Handles a control tuple: a pulse, a peer's watermark or the end of the input. */
    void signal(Tuple tuple, long now) throws IOException;

    default void progress(Upstream.Progress card, long now) {}

    /** Called after each batch, before its checkpoint. */
    default void beforeCheckpoint(long now) throws IOException {}

    /** Adds to a checkpoint what belongs to no table. */
    default void addTo(StateStore.Changes changes) {}

    /** How long to wait for more bundles before a checkpoint. */
    default long lingerUnderLoadMillis() {
        return Backlog.LINGER_UNDER_LOAD_MILLIS;
    }

    /** Whether to put off this tuple's ack until a later batch, although the tuple is checkpointed. */
    default boolean holds(Tuple tuple) {
        return false;
    }

    /** The splits whose records must come before any state can be dropped. */
    default Set<Long> awaitedSplits() {
        return Set.of();
    }

    /** Called for a sampled row that has just been applied and gave no output. Returns what ends its visit. */
    default Runnable absorbed(Visit visit, Row row, RecordId id, long now) throws BadValueException {
        return () -> visit.end(Outcome.FILTERED, "");
    }

    /** Gives the search all that is held for its key. */
    default void find(StateSearch search) {}

    /** Empty for a step that remembers nothing of its own. */
    default Optional<StateSummary> summary(long now) {
        return Optional.empty();
    }
}
