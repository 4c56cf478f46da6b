package dev.isobar.engine.checkpoint;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.TupleRecords;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.KeyedState;
import dev.isobar.engine.state.StateTable;
import dev.isobar.engine.state.StepResults;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link KeyedStep} without event time, which applies each row as it arrives. */
public final class KeyedBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    /** Order numbers follow the clock, so that an idle task's mark still advances and sinks can forget old results. */
    private static final long ORDERS_PER_MILLISECOND = 4_096;

    /**
     * A mark guarantees that no later result has a lower order, even after a restart on a machine whose clock is behind. So
     * the checkpoint reserves order numbers this far ahead.
     */
    private static final long RESERVED_MILLIS = 10_000;

    private static final List<String> LAST_ORDER = List.of("order");

    private final KeyedStep step;

    public KeyedBolt(KeyedStep step, StateStore store) {
        super(store);
        this.step = step;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step.fields(), step.namedStreams());
    }

    @Override
    Optional<List<String>> key() {
        return Optional.of(step.key());
    }

    @Override
    TaskOperator operator(Parts parts) throws IOException {
        step.open(parts.task());
        return new KeyedOperator(step, parts);
    }

    /**
     * Gives each result a rising order number, so that a sink can tell which of two updates of a key is newer. The marks of
     * this task count in those numbers.
     */
    private static final class KeyedOperator implements TaskOperator {
        private final KeyedStep step;
        private final Parts parts;
        private final KeyedState keys;
        private final StateTable progress;
        private final ProgressMark.Sender marks;
        private final long sequence;
        private final long[] expected = new long[TupleRecords.LOOK_AHEAD];
        private long lastOrder;

        KeyedOperator(KeyedStep step, Parts parts) throws IOException {
            this.step = step;
            this.parts = parts;
            this.keys = new KeyedState(step, parts.state());
            this.progress = parts.state().table("progress");
            this.marks = new ProgressMark.Sender(parts.context());
            this.sequence = parts.lineage().split("results");
            this.lastOrder = progress.number(LAST_ORDER, 0);
        }

        @Override
        public RecordedOutput apply(Row row, RecordId id, Tuple tuple, long now) throws Exception {
            List<?> key = row.selectKey(step.key());
            long keyHash = Hashes.of(key);
            step.apply(row, keys.begin(key, keyHash, now, 0));
            StepResults results = keys.results();
            RecordedOutput recorded = RecordedOutput.of(row, results, index -> {
                lastOrder = nextOrder(now);
                long fingerprint = KeyedState.fingerprint(step, keyHash, results.stream(index), results.values(index));
                return new RecordId.Result(KeyGroups.ofHash(keyHash), fingerprint, sequence, lastOrder);
            });
            keys.commit();
            return recorded;
        }

        @Override
        public void expect(TupleRecords records, int from, int to) {
            int[] places = step.key().stream()
                    .mapToInt(records.row(from).fields()::indexOf)
                    .toArray();
            for (int i = from; i < to; i++) {
                expected[i - from] = Hashes.ofSelected(records.row(i).values(), places);
            }
            keys.expect(expected, to - from);
        }

        @Override
        public Runnable absorbed(Visit visit, Row row, RecordId id, long now) {
            return () -> visit.end(Outcome.CONSUMED, "");
        }

        @Override
        public void find(StateSearch search) {
            keys.find(search);
        }

        private long nextOrder(long now) {
            return Math.max(lastOrder + 1, now * ORDERS_PER_MILLISECOND);
        }

        @Override
        public void signal(Tuple tuple, long now) {
            parts.output().forwardEnd(tuple);
        }

        @Override
        public void beforeCheckpoint(long now) throws IOException {
            keys.expire(now);
            if (Math.max(lastOrder, now * ORDERS_PER_MILLISECOND) > progress.number(LAST_ORDER, 0)) {
                progress.put(
                        LAST_ORDER, List.of(Math.max(lastOrder, (now + RESERVED_MILLIS) * ORDERS_PER_MILLISECOND)));
            }
            marks.due(now, () -> mark(now)).ifPresent(mark -> parts.output().signal(Streams.MARKS, List.of(), mark));
        }

        @Override
        public Optional<StateSummary> summary(long now) {
            return Optional.of(new StateSummary(keys.keyCount(), 0, null, null));
        }

        /** An idle task's mark is rounded down to the second, so that it changes, and is sent, only once a second. */
        private ProgressMark mark(long now) {
            long least = parts.filter().leastOrder().orElse(nextOrder(now - now % 1_000));
            return new ProgressMark(
                    List.of(new ProgressMark.Split(sequence, least, ProgressMark.Activity.FLOWING)), Map.of());
        }
    }
}
