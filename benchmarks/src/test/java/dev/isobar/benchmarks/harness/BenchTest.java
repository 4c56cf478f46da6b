package dev.isobar.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class BenchTest {
    @Test
    void sidesTakeTurnsToGoFirst() throws Exception {
        AtomicInteger turn = new AtomicInteger();
        List<Series> series = new Bench(Path.of(""), Path.of(""), OptionalInt.empty(), 1, List.of())
                .alternate(3, new Bench.Side("a", turn::incrementAndGet), new Bench.Side("b", turn::incrementAndGet));

        assertThat(series)
                .containsExactly(new Series("a", List.of(1.0, 4.0, 5.0)), new Series("b", List.of(2.0, 3.0, 6.0)));
    }

    @Test
    void theRatioIsTheMedianOfTheRoundsRatios() {
        Series ours = new Series("ours", List.of(10.0, 30.0, 80.0));
        Series theirs = new Series("theirs", List.of(10.0, 10.0, 40.0));

        assertThat(new Ratio("speed", "/s", ours, theirs).cells())
                .containsExactly("speed", "ours: 30 /s", "theirs: 10 /s", "2x", "1 to 3");
    }
}
