package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Origin;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StampTest {
    private final Stamp stamp = new Stamp(3, 1_700_000_000_000L, -5, Long.MIN_VALUE);

    @Test
    void aStampTravelsWithItsOriginAndLeavesItReadable() {
        String origin = stamp.on(new Stamp(1, 1, 1, 1).on("a#b:c.csv:12", 1), 7);

        assertThat(Stamp.in(origin, 7)).contains(stamp);
        assertThat(Origin.parse(origin)).isEqualTo(new Origin("a#b:c.csv", 12));
        assertThat(Stamp.strip(origin)).isEqualTo("a#b:c.csv:12");
    }

    @Test
    void aStampThatOtherCodeHasCopiedIsNotTrusted() {
        assertThat(Stamp.in(stamp.on("in.csv:1", 7), 8)).isEmpty();
        assertThat(Stamp.in("a#b:1", 7)).isEmpty();
    }

    @Test
    void everyRouteAndPartOfOneRecordHasAStampOfItsOwn() {
        List<Long> steps = List.of(Stamp.step("Aa"), Stamp.step("BB"), Stamp.step("BB") + 1);
        List<Stamp> parts = steps.stream()
                .flatMap(step -> IntStream.range(0, 30).mapToObj(index -> stamp.child(step, index)))
                .toList();

        assertThat(parts.stream().flatMap(part -> IntStream.range(0, 30).mapToObj(index -> part.child(1, index))))
                .doesNotHaveDuplicates();
    }
}
