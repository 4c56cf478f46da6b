package dev.isobar.components.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Row;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RouteTest {
    private final Route route = new Route(List.of("n"))
            .stream("big", row -> row.get("n", Long.class) > 10).stream(
                    "even", row -> row.get("n", Long.class) % 2 == 0);

    private List<String> streams(long n) throws Exception {
        List<String> streams = new ArrayList<>();
        route.apply(new Row(List.of("n"), List.of(n)), (stream, values) -> streams.add(stream));
        return streams;
    }

    @Test
    void aRowTakesTheFirstStreamThatItMeetsOrAllOrElseTheDefault() throws Exception {
        assertThat(streams(12)).containsExactly("big");
        assertThat(streams(3)).containsExactly("default");
        route.toAllThatMatch();
        assertThat(streams(12)).containsExactly("big", "even");
    }
}
