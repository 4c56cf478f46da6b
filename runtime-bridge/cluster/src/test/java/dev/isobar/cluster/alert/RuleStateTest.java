package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleStateTest {
    /** A letter is a look, 20 s after the one before: Bad, Good or Unknown. With z, an hour passes. */
    @ParameterizedTest
    @CsvSource({
        "40, BBBBBB,       ..F...",
        "0,  GBB,          .F.",
        "40, BBGBBGBBG,    .........",
        "0,  BGBGGBGGGBGG, F...........",
        "0,  BGGGGGB,      F...R.F",
        "80, BBBBBGGGGG,   ....F....R",
        "40, BBUBBB,       .....F",
        "0,  BUUUUUGGGG,   F........R",
        "40, BzBBB,        ....F"
    })
    void itFiresOnceAndRecoversOnceWithoutFlapping(int seconds, String looks, String expected) {
        RuleState state = new RuleState(false);
        Instant now = Instant.parse("2026-03-01T00:00:00Z");
        StringBuilder changes = new StringBuilder();
        for (int look : looks.chars().toArray()) {
            now = now.plusSeconds(look == 'z' ? 3600 : 20);
            RuleEvaluation.Outcome verdict = look == 'B'
                    ? RuleEvaluation.Outcome.BAD
                    : look == 'G' ? RuleEvaluation.Outcome.GOOD : RuleEvaluation.Outcome.UNKNOWN;
            boolean changed = look != 'z' && state.update(verdict, now, Duration.ofSeconds(seconds));
            changes.append(!changed ? '.' : state.isFiring() ? 'F' : 'R');
        }
        assertThat(changes).hasToString(expected);
    }
}
