package dev.isobar.engine.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Source;
import dev.isobar.api.StateStore;
import dev.isobar.api.Task;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.SourceSpout;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.KeyedState;
import dev.isobar.engine.state.State;
import dev.isobar.engine.testing.Contexts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.storm.daemon.Acker;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.TopologyBuilder;
import org.junit.jupiter.api.Test;

/** Checkpoints of format 1, which had an entry of the store for each key and lists in place of packed bytes, open whole. */
class Format1Test {
    private static final long SPLIT = 9;

    private final TopologyContext context = context();
    private final Map<String, byte[]> checkpoint = new HashMap<>();

    /** Plain tables are still written as format 1 wrote all of them. */
    private final State earlier = new State();

    private record Nothing(List<String> fields, Positions positions) implements Source {
        @Override
        public Records open(Task task, Start start) {
            throw new UnsupportedOperationException();
        }
    }

    private record Count(List<String> fields, List<String> key) implements KeyedStep {
        @Override
        public void apply(Row row, Context context) {
            context.put("n", Objects.requireNonNullElse(context.get("n", Long.class), 0L) + 1);
            context.emit(new ArrayList<>(List.of(context.get("n", Long.class))));
        }
    }

    private static TopologyContext context() {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("in", new SourceSpout(new Nothing(List.of(), Source.Positions.SPLITS)));
        builder.setBolt("out", new SinkBolt(task -> rows -> List.of())).allGrouping("in", Streams.MARKS);
        return Contexts.of(
                builder.createTopology(), List.of("in", "out", Acker.ACKER_COMPONENT_ID), "out", "run-1-1", Map.of());
    }

    private Map<String, byte[]> save(StateStore.Changes changes) {
        checkpoint.putAll(changes.written());
        checkpoint.keySet().removeAll(changes.removed());
        return checkpoint;
    }

    private static RecordId id(long position, long branch) {
        return new RecordId(new Origin("in", position), SPLIT, position, branch, null);
    }

    @Test
    void aKeyedStepGoesOnFromItsValuesAndTheirExpiry() throws Exception {
        Count step = new Count(List.of("n"), List.of("k"));
        earlier.table("values").put(KeyGroups.ofKey(List.of("a")), List.of("a"), List.of(Long.MAX_VALUE, "n", 5L));
        earlier.table("values").put(KeyGroups.ofKey(List.of("b")), List.of("b"), List.of(100L, "n", 7L));
        State migrated = State.of(save(earlier.takeChanges()));
        assertThat(new KeyedState(step, migrated).keyCount()).isEqualTo(2);
        State later = State.of(save(migrated.takeChanges()));
        assertThat(later.table("values").size()).isZero();

        KeyedState keys = new KeyedState(step, later);
        List<Object> counts = new ArrayList<>();
        for (Map.Entry<String, Long> visit : List.of(Map.entry("a", 99L), Map.entry("b", 99L), Map.entry("b", 100L))) {
            List<String> key = List.of(visit.getKey());
            step.apply(new Row(step.key(), key), keys.begin(key, Hashes.of(key), visit.getValue(), 0));
            keys.commit();
            counts.addAll(keys.results().values(0));
        }
        assertThat(counts).containsExactly(6L, 8L, 1L);
    }

    @Test
    void aResultKeepsItsFingerprint() {
        Count step = new Count(List.of("n"), List.of("k"));
        List<Object> values = List.of("a", 5L);

        assertThat(KeyedState.fingerprint(step, Hashes.of(List.of("a")), "default", values))
                .isEqualTo(Hashes.of(List.of(List.of("a"), "default", values)));
    }

    @Test
    void aWindowsCellsMoveToTheLog() {
        List<?> key = List.of(10L, List.of("a"), List.of());
        earlier.table("cells").put(3, key, List.of(4L));
        Set<String> ids = Set.copyOf(save(earlier.takeChanges()).keySet());
        State migrated = State.of(checkpoint);
        assertThat(migrated.loggedTable("cells").get(key)).isEqualTo(List.of(4L));

        assertThat(save(migrated.takeChanges()).keySet()).doesNotContainAnyElementsOf(ids);
        assertThat(State.of(checkpoint).loggedTable("cells").get(key)).isEqualTo(List.of(4L));
    }

    @Test
    void aReplayGetsItsRecordedOutput() {
        List<?> counted = List.of("default", List.of("a", 5L), List.of(), List.of(3, 11L, 12L, 13L));
        List<?> passed = List.of("late", "input", List.of(), List.of());
        earlier.table("replays prefixes").put(List.of(SPLIT), List.of(5L));
        earlier.table("replays")
                .put(
                        List.of(SPLIT, 1L),
                        List.of(7L, 0L, counted, 8L, 2L, passed, 9L, 0L, List.of("errors", "bad"), 10L, 0L, List.of()));
        save(earlier.takeChanges());

        for (int restart = 0; restart < 2; restart++) {
            State state = State.of(checkpoint);
            ReplayFilter filter = new ReplayFilter(state, new Upstream(context), Environment.of(context));
            assertThat(Stream.of(id(4, 0), id(7, 0), id(8, 2), id(8, 0), id(9, 0), id(10, 0), id(11, 0))
                            .map(filter::outputOf))
                    .containsExactly(
                            RecordedOutput.NONE,
                            RecordedOutput.of(List.of(new RecordedOutput.Emitted(
                                    "default", List.of("a", 5L), List.of(), new RecordId.Result(3, 11, 12, 13)))),
                            RecordedOutput.of(List.of(new RecordedOutput.Emitted("late", null, List.of(), null))),
                            null,
                            RecordedOutput.rejection("bad"),
                            RecordedOutput.NONE,
                            null);
            assertThat(filter.leastOrder()).hasValue(13);
            save(state.takeChanges());
        }
    }

    @Test
    void aSinkSettlesItsIntentAndKeepsItsOrders() {
        earlier.table("intents").put(List.of("w"), List.of(12L, List.of(SPLIT, 7L, 0L, 21L, SPLIT, 7L, 99L, 3)));
        earlier.table("updates").put(List.of(SPLIT, 1L), List.of(6L, 23L, List.of()));
        SinkLedger ledger =
                new SinkLedger(save(earlier.takeChanges()), true, new Upstream(context), Environment.of(context));
        assertThat(ledger.filter().outputOf(id(7, 0))).isNull();

        ledger.settle("w", 12);

        assertThat(ledger.filter().outputOf(id(7, 0))).isEqualTo(RecordedOutput.NONE);
        assertThat(List.of(ledger.updates().latest(21), ledger.updates().latest(23)))
                .containsExactly(7L, 6L);
        List<Long> journal = new ArrayList<>();
        Fingerprints.visit(save(ledger.takeChanges()), Journal.ENTRIES, (print, group) -> journal.add(print));
        assertThat(journal).containsExactly(99L);
    }
}
