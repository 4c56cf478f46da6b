package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Source;
import dev.isobar.engine.deployment.Lineage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SplitsTest {
    private final Splits splits = new Splits(Source.Positions.NUMBERED, new Lineage("run", "in", false), Map.of(), 1);

    private ProgressMark.Activity whenIdle() {
        splits.idle();
        return splits.mark(0, false, Optional.empty()).splits().get(0).activity();
    }

    private void declare(boolean caughtUp) {
        splits.declare(List.of(new Source.Split(Source.ONLY_SPLIT, new Source.Offset(0, "cursor"), caughtUp)));
    }

    @Test
    void aTaskSendsNoMarksWhileItsCheckpointHasAnotherTasksSplit() {
        Map<String, Source.Offset> inherited =
                Map.of("own", new Source.Offset(5, ""), "other", new Source.Offset(7, ""));
        Splits shared = new Splits(Source.Positions.SPLITS, new Lineage("run", "in", false), inherited, 1);
        shared.declare(List.of(new Source.Split("own", new Source.Offset(5, ""), true)));

        assertThat(shared.canMark(Optional.of(inherited))).isFalse();
        assertThat(shared.canMark(Optional.of(shared.offsets()))).isTrue();
    }

    @Test
    void aSourceThatSaysItIsBehindIsNotQuietDuringLongWork() {
        assertThat(whenIdle()).isEqualTo(ProgressMark.Activity.QUIET);

        declare(/* caughtUp= */ false);
        assertThat(whenIdle()).isEqualTo(ProgressMark.Activity.BEHIND);

        declare(/* caughtUp= */ true);
        assertThat(whenIdle()).isEqualTo(ProgressMark.Activity.QUIET);
    }
}
