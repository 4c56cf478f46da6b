package dev.isobar.components.deduplicate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.engine.state.Checkpoint;
import dev.isobar.engine.state.KeyedStep;
import dev.isobar.engine.state.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import org.junit.jupiter.api.Test;

class DeduplicateTest {
    private final Checkpoint checkpoint = new Checkpoint();
    private final Deduplicate step = new Deduplicate(List.of("id"), List.of("id"), Duration.ofMillis(100));

    private boolean passes(long id, String place, long life, long now) throws BadValueException {
        List<Object> out = new ArrayList<>();
        step.apply(
                new Row(List.of("id"), List.of(id)),
                new KeyedStep.Arrival(place, life, now),
                (stream, values) -> out.add(values));
        return !out.isEmpty();
    }

    @net.jqwik.api.Property(seed = "5", tries = 50)
    void aKeyPassesOncePerPeriodThroughAnyRestarts(@ForAll long seed) throws BadValueException {
        Random random = new Random(seed);
        Checkpoint saved = new Checkpoint();
        State state = saved.restore();
        step.restore(state);
        Map<Long, Long> passedAt = new HashMap<>();
        for (long now = 0; now < 1_000; now += random.nextInt(5)) {
            long id = random.nextInt(30);
            boolean due = now - passedAt.getOrDefault(id, -100L) >= 100;
            assertThat(passes(id, "", 0, now)).isEqualTo(due);
            if (due) {
                passedAt.put(id, now);
            }
            if (random.nextInt(40) == 0) {
                saved.save(state);
                state = saved.restore();
                step.restore(state);
            }
        }
        step.expire(2_000);
        assertThat(state.size()).isZero();
    }

    @Test
    void theFirstRecordPassesAgainWhenARestartedSourceReadsItAgain() throws BadValueException {
        step.restore(checkpoint.restore());

        assertThat(passes(1, "topic-0:7", 1, 0)).isTrue();
        assertThat(passes(1, "topic-0:8", 1, 1)).isFalse();
        assertThat(passes(1, "topic-0:7", 2, 2)).isTrue();
        assertThat(passes(1, "topic-0:8", 2, 3)).isFalse();
        assertThat(passes(1, "topic-0:7", 2, 4))
                .as("a looping file's next pass")
                .isFalse();
    }
}
