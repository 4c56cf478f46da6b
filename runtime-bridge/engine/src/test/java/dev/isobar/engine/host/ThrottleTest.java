package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThrottleTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private long millis;

    private Throttle throttle(OptionalDouble rate) {
        return new Throttle(TIMEOUT, rate, () -> TimeUnit.MILLISECONDS.toNanos(millis));
    }

    @Test
    void holdsItsRate() {
        Throttle throttle = throttle(OptionalDouble.of(250));
        int read = 0;
        for (; millis < 10_000; millis += 7) {
            while (throttle.admit(0)) {
                read++;
            }
        }
        assertThat(read).isBetween(2_495, 2_501);
    }

    @Test
    void aSourceThatOnlyWaitsForItsTurnIsNotHeldBack() {
        Throttle throttle = throttle(OptionalDouble.of(1));
        assertThat(throttle.admit(0)).isTrue();
        millis = 1_000;
        assertThat(throttle.admit(1)).isTrue();

        millis = 1_999;
        assertThat(throttle.holdsBack(2)).isFalse();
        millis = 2_000;
        assertThat(throttle.holdsBack(2)).isTrue();
        assertThat(throttle.holdsBack(1)).isFalse();
    }

    @Test
    void aSinkWhoseCommitIsSlowGetsAFewLargeBatches() {
        Throttle throttle = throttle(OptionalDouble.empty());
        int commits = 0;
        for (int left = 5_000; left > 0; commits++) {
            int batch = 0;
            while (batch < Math.min(left, 1_000) && throttle.admit(batch)) {
                batch++;
            }
            millis += 6_000;
            IntStream.range(0, batch).forEach(row -> throttle.acked(1));
            left -= batch;
        }
        assertThat(commits).isEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100, 4_000})
    void keepsASlowBoltBusyWithAQueueThatItClearsInTime(int millisPerTuple) {
        Throttle throttle = throttle(OptionalDouble.empty());
        int inFlight = 0;
        for (; millis < 300_000; millis += millisPerTuple) {
            while (throttle.admit(inFlight)) {
                inFlight++;
            }
            assertThat((long) inFlight * millisPerTuple).isBetween(1L, TIMEOUT.toMillis() * 2 / 3);
            inFlight--;
            throttle.acked(1);
        }
    }
}
