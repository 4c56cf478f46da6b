package dev.isobar.model.layout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Position;
import dev.isobar.model.layout.AutoLayout.Edge;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AutoLayoutTest {
    private final AutoLayout layout = new AutoLayout(200, 100, 120, 20);

    @Test
    void aChainRunsInOneRowFromLeftToRight() {
        Map<String, Position> at =
                layout.arrange(List.of("c", "a", "b"), List.of(new Edge("a", "b"), new Edge("b", "c")));

        assertThat(at.get("b")).isEqualTo(at.get("a").plus(320, 0));
        assertThat(at.get("c")).isEqualTo(at.get("b").plus(320, 0));
    }

    @Test
    void anyGraphGetsTheSamePositionsEachTimeAndNoCardCoversAnother() {
        Random random = new Random(7);
        List<String> ids = IntStream.range(0, 40).mapToObj(n -> "n" + n).toList();
        List<Edge> edges = Stream.generate(() -> new Edge("n" + random.nextInt(42), "n" + random.nextInt(42)))
                .limit(60)
                .toList();

        Map<String, Position> at = layout.arrange(ids, edges);

        assertThat(at).containsOnlyKeys(ids).isEqualTo(layout.arrange(ids, edges));
        for (Position one : at.values()) {
            assertThat(at.values())
                    .filteredOn(other -> Math.abs(one.x() - other.x()) < 200 && Math.abs(one.y() - other.y()) < 100)
                    .hasSize(1);
        }
    }

    @Test
    void cardsThatHaveAPositionKeepItAndTheRestGoBelow() {
        Map<String, Position> at =
                layout.complete(Map.of("a", new Position(33, 500)), List.of("a", "b"), List.of(new Edge("a", "b")));

        assertThat(at).containsEntry("a", new Position(33, 500));
        assertThat(at.get("b").y()).isGreaterThan(600);
    }
}
