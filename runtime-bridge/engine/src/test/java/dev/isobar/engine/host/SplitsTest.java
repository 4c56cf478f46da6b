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
    void aSourceThatSaysItIsBehindIsNotQuietDuringLongWork() {
        assertThat(whenIdle()).isEqualTo(ProgressMark.Activity.QUIET);

        declare(/* caughtUp= */ false);
        assertThat(whenIdle()).isEqualTo(ProgressMark.Activity.BEHIND);

        declare(/* caughtUp= */ true);
        assertThat(whenIdle()).isEqualTo(ProgressMark.Activity.QUIET);
    }
}
