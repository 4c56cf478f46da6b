package dev.isobar.components.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.components.probe.protocol.ProbeReport;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;

class SketchesTest {
    @Property(seed = "6", tries = 300)
    void aTimeIsCountedWithinSevenPercentOfItself(@ForAll @LongRange(max = 2_000_000_000_000L) long nanos) {
        Histogram histogram = new Histogram();

        histogram.add(nanos, 3);

        assertThat(histogram.snapshot()).hasSize(1).allSatisfy((middle, count) -> {
            assertThat(middle.doubleValue()).isCloseTo((double) nanos, within(nanos * 0.07));
            assertThat(count).isEqualTo(3);
        });
    }

    @Example
    void hotKeysStandOutAmongMoreKeysThanAreKept() {
        HotKeys keys = new HotKeys();
        Random random = new Random(6);
        for (int i = 0; i < 20_000; i++) {
            double draw = random.nextDouble();
            keys.add(draw < 0.3 ? "hot" : draw < 0.4 ? "warm" : "cold " + i, 1 + random.nextInt(64));
        }

        List<ProbeReport.Key> hottest = keys.snapshot(true);

        assertThat(hottest).extracting(ProbeReport.Key::text).containsExactly("hot", "warm");
        assertThat(hottest.get(0).share()).isCloseTo(0.3, within(0.02));
        assertThat(keys.snapshot(false)).allMatch(key -> key.text() == null);
    }

    @Example
    void aTapTakesAFewTuplesASecondAndCutsLongOnes() {
        Tap tap = new Tap(
                new ComponentMeter.Source("before", "default"), "card", List.of("text", "@origin"), new Traces(false));
        assertThat(tap.offer(List.of("private", "a.csv:1"))).isFalse();

        tap.renew(true);
        long taken = IntStream.range(0, 1_000)
                .filter(i -> tap.offer(List.of("x".repeat(100_000), "a.csv:1")))
                .count();

        assertThat(taken).isEqualTo(25);
        assertThat(tap.snapshot("launch").json())
                .hasSizeLessThan(25 * 4_200)
                .contains("\"cut\":true")
                .doesNotContain("a.csv");
        tap.renew(false);
        assertThat(tap.snapshot("launch").tuples()).isEmpty();
    }

    @Example
    void aCountStaysExactAsThreadsComeAndGo() throws InterruptedException {
        Counter count = new Counter();
        for (int generation = 0; generation < 3; generation++) {
            List<Thread> threads = IntStream.range(0, 3)
                    .mapToObj(n -> new Thread(() -> IntStream.range(0, 50_000).forEach(i -> count.add(1))))
                    .toList();
            threads.forEach(Thread::start);
            for (Thread thread : threads) {
                thread.join();
            }
        }
        assertThat(count.get()).isEqualTo(450_000);
    }
}
