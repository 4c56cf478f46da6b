package dev.isobar.engine.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.StateStore;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StateTest {
    private final Checkpoint checkpoint = new Checkpoint();

    @Test
    void everyKindOfValueComesBackAsItWas() {
        List<Object> values = Arrays.asList(
                null,
                "größe \uD800",
                "",
                -1L,
                7,
                0.1,
                true,
                Instant.ofEpochSecond(-5, 9),
                List.of(List.of(), "x"),
                Map.of("m", List.of(1L)));
        State state = checkpoint.restore();
        state.table("a").put(values, values);
        state.table("b").put(values, List.of());
        checkpoint.save(state);

        assertThat(contents(checkpoint.restore().table("a"))).isEqualTo(Map.of(values, values));
        assertThat(contents(checkpoint.restore().table("b"))).isEqualTo(Map.of(values, List.of()));
    }

    @Test
    void aCheckpointHoldsOnlyWhatHasChanged() {
        State state = checkpoint.restore();
        StateTable table = state.table("counts");
        LongStream.range(0, 10_000).forEach(key -> table.put(List.of(key), List.of(1L)));
        checkpoint.save(state);

        table.put(List.of(5L), List.of(2L));
        table.put(List.of(5L), List.of(3L));
        table.remove(List.of(6L));
        StateStore.Changes changes = checkpoint.save(state);

        assertThat(changes.written()).hasSize(1);
        assertThat(changes.removed()).hasSize(1);
        assertThat(checkpoint.save(state).isEmpty()).isTrue();
        assertThat(contents(checkpoint.restore().table("counts"))).isEqualTo(contents(table));
    }

    @Test
    void aKeyThatIsRemovedAndPutAgainBetweenCheckpointsStays() {
        State state = checkpoint.restore();
        StateTable table = state.table("t");
        table.put(List.of("again"), List.of(1L));
        table.put(List.of("gone"), List.of(1L));
        checkpoint.save(state);
        State restored = checkpoint.restore();
        table = restored.table("t");

        for (List<String> key : List.of(List.of("again"), List.of("gone"))) {
            table.remove(key);
            table.put(key, List.of(2L));
        }
        table.remove(List.of("gone"));
        StateStore.Changes changes = checkpoint.save(restored);

        assertThat(changes.removed())
                .hasSize(1)
                .doesNotContainAnyElementsOf(changes.written().keySet());
        assertThat(contents(checkpoint.restore().table("t"))).isEqualTo(Map.of(List.of("again"), List.of(2L)));
    }

    @Test
    void itsSizeFollowsTheBytesOfKeysAndValues() {
        State state = new State();
        StateTable table = state.table("t");
        table.put(1, List.of("k".repeat(1_000)), List.of("v".repeat(1_000)));
        table.put(2, List.of("short"), List.of(1L));
        long both = state.bytes();
        checkpoint.save(state);

        assertThat(both).isBetween(6_000L, 12_000L);
        assertThat(checkpoint.restore().bytes()).isEqualTo(both);
        table.remove(List.of("k".repeat(1_000)));
        table.remove(List.of("short"));
        assertThat(state.bytes()).isZero();
    }

    @Test
    void everyKeyGroupHasOneOwnerForAnyNumberOfTasks() {
        for (int tasks : List.of(1, 2, 3, 7, 1_000, 4_000)) {
            for (int group = 0; group < KeyGroups.COUNT; group++) {
                int owner = KeyGroups.owner(group, tasks);
                assertThat(KeyGroups.ofTask(owner, tasks).contains(group)).isTrue();
                assertThat(KeyGroups.ofTask(owner + 1, tasks).contains(group)).isFalse();
            }
        }
    }

    @Test
    void anObjectOfTheUsersOwnIsRefusedByName() {
        assertThatThrownBy(() -> Codec.copy("k", List.of(Map.of("a", new Random(1)))))
                .hasMessage("k: a java.util.Random cannot be checkpointed");
    }

    private static Map<List<?>, List<?>> contents(StateTable table) {
        return table.entries().stream().collect(Collectors.toMap(StateTable.Entry::key, StateTable.Entry::value));
    }
}
