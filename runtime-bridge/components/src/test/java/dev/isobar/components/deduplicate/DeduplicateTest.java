package dev.isobar.components.deduplicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyedState;
import dev.isobar.engine.state.State;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DeduplicateTest {
    private final Deduplicate step = new Deduplicate(List.of("id"), List.of("id"), Duration.ofMillis(100));

    private boolean passes(KeyedState keys, Object id, long now) throws Exception {
        List<Object> values = Collections.singletonList(id);
        step.apply(new Row(List.of("id"), values), keys.begin(values, Hashes.of(values), now, 0));
        keys.commit();
        return keys.results().size() > 0;
    }

    @net.jqwik.api.Property(seed = "5", tries = 50)
    void aKeyPassesOncePerPeriodThroughAnyRestarts(@net.jqwik.api.ForAll long seed) throws Exception {
        Random random = new Random(seed);
        Map<String, byte[]> saved = new HashMap<>();
        State state = new State();
        KeyedState keys = new KeyedState(step, state);
        Map<Long, Long> passedAt = new HashMap<>();
        for (long now = 0; now < 1_000; now += random.nextInt(5)) {
            long id = random.nextInt(30);
            boolean due = now - passedAt.getOrDefault(id, -100L) >= 100;
            assertThat(passes(keys, id, now)).isEqualTo(due);
            if (due) {
                passedAt.put(id, now);
            }
            if (random.nextInt(40) == 0) {
                StateStore.Changes changes = state.takeChanges();
                saved.putAll(changes.written());
                saved.keySet().removeAll(changes.removed());
                state = State.of(saved);
                keys = new KeyedState(step, state);
            }
        }
        keys.expire(2_000);
        assertThat(state.bytes()).isZero();
    }

    @Test
    void aMissingKeyIsNoDuplicate() throws Exception {
        KeyedState keys = new KeyedState(step, new State());

        for (String blank : Arrays.asList("", "", " ", " ", null, null)) {
            assertThat(passes(keys, blank, 0)).isTrue();
        }
    }
}
