package dev.isobar.model.meaning;

import static dev.isobar.model.meaning.Pipeline.COUNT;
import static dev.isobar.model.meaning.Pipeline.HOURLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Wire;
import dev.isobar.model.catalog.window.AggregateType;
import dev.isobar.model.declaration.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FiguresOfUpdatesTest {
    @TempDir
    Path folder;

    private Pipeline draw(String... cards) throws Exception {
        return Pipeline.of(folder, cards);
    }

    private static String total(String key, String figure) {
        return "total: type: aggregate, properties: {key: [" + key + "], figures: [{name: all" + figure + "}]}";
    }

    private static Map<String, String> figure(Pipeline pipeline) {
        return ((Value.Rows) pipeline.card("total").values().get(AggregateType.FIGURES))
                .rows()
                .get(0);
    }

    @Test
    void aSumOfARunningCountBecomesACountOfItsInput() throws Exception {
        Pipeline pipeline = draw(COUNT, total("", ", function: sum, of: count"));

        assertThat(pipeline.warning()).contains("all adds up all those updates: a count of 3 gives 1 + 2 + 3");
        assertThat(figure(pipeline.fixed())).isEqualTo(Map.of("name", "all", "function", "count"));
        assertThat(pipeline.fixed().card("total").inputs())
                .extracting(Wire::from)
                .containsExactly("flights");
    }

    @Test
    void keyByKeyItBecomesTheLatestCount() throws Exception {
        assertThat(figure(draw(COUNT, total("origin", ", function: sum, of: count"))
                        .fixed()))
                .isEqualTo(Map.of("name", "all", "function", "max", "of", "count"));
    }

    @Test
    void aCountOfUpdatesBecomesACountOfKeys() throws Exception {
        Pipeline pipeline = draw(COUNT, "many: type: filter, properties: {condition: count > 5}", total("", ""));

        assertThat(pipeline.warning()).contains("all counts those updates, not the keys");
        assertThat(pipeline.fixes()).containsExactly("Count the distinct values of origin", "Take the max of count");
        assertThat(figure(pipeline.fixed())).isEqualTo(Map.of("name", "all", "function", "distinct", "of", "origin"));
    }

    @Test
    void figuresThatUpdatesDoNotDistortAreNoWarning() throws Exception {
        for (Pipeline pipeline : List.of(
                draw(COUNT, total("", ", function: max, of: count")),
                draw(COUNT, total("count", "")),
                draw(COUNT, "new: type: filter, properties: {condition: count == 1}", total("", "")),
                draw(HOURLY, total("", ", function: sum, of: n")))) {
            assertThat(pipeline.problems()).isEmpty();
        }
    }
}
