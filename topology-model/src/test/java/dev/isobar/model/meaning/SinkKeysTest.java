package dev.isobar.model.meaning;

import static dev.isobar.model.Drawings.wire;
import static dev.isobar.model.meaning.Pipeline.COUNT;
import static dev.isobar.model.meaning.Pipeline.HOURLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Grouping;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.edit.Rewiring;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SinkKeysTest {
    @TempDir
    Path folder;

    private Pipeline draw(String... cards) throws Exception {
        return Pipeline.of(folder, cards);
    }

    private static final String TOP = "top: type: top, properties: {by: n}";
    private static final String UNWIRED = ", inputs: []";

    private static String sql(String key) {
        return "sink: type: sql-sink, properties: {database: out, table: t, key: [" + key + "]}";
    }

    private static String redis(String key) {
        return "sink: type: redis-sink, properties: {key: '" + key + "'}";
    }

    private static String filter(String condition) {
        return "only: type: filter, properties: {condition: '" + condition + "'}";
    }

    private static Value key(Pipeline pipeline) {
        return pipeline.card("sink").component().properties().getOrDefault("key", new Value.Text(""));
    }

    private static Value names(String... names) {
        return new Value.Names(List.of(names));
    }

    /** Wires the last card but one to the sink. */
    private Pipeline wired(String... cards) throws Exception {
        String from = cards.length < 2 ? "flights" : cards[cards.length - 2].split(":", 2)[0];
        cards[cards.length - 1] += UNWIRED;
        return draw(cards).after(Edits.connect(wire(from, "sink")));
    }

    @Test
    void wiringASinkFillsInTheKeyThatKeepsEveryResult() throws Exception {
        assertThat(key(wired(COUNT, sql("")))).isEqualTo(names("origin"));
        assertThat(key(wired(HOURLY, sql("")))).isEqualTo(names("origin", "window_start"));
        assertThat(key(wired(HOURLY, TOP, sql("")))).isEqualTo(names("window_start", "rank"));
        assertThat(key(wired(HOURLY.replace("1h", "''"), sql("")))).isEqualTo(names("origin"));
        assertThat(key(wired(HOURLY, redis("")))).isEqualTo(new Value.Text("sink:{origin}:{window_start}"));
        assertThat(wired(HOURLY, TOP, sql("")).problems()).isEmpty();
        assertThat(wired(COUNT, sql("")).card("sink").inputs().get(0).grouping())
                .isEqualTo(Grouping.fields(List.of("origin")));
    }

    @Test
    void wiringLeavesAKeyThatIsSetAndFillsInNoneThatCannotWork() throws Exception {
        assertThat(key(wired(HOURLY, sql("origin")))).isEqualTo(names("origin"));
        assertThat(key(wired(sql(""))).isEmpty()).isTrue();
        assertThat(key(wired(COUNT.replace("origin", "gate"), sql(""))).isEmpty())
                .isTrue();
    }

    @Test
    void aSinkThatInsertsGoesOnInsertingWhenAStepIsPutBeforeIt() throws Exception {
        Pipeline spliced =
                draw(HOURLY, sql(""), filter("n > 1") + UNWIRED).after(Rewiring.splice("only", wire("hourly", "sink")));

        assertThat(key(spliced).isEmpty()).isTrue();
        assertThat(spliced.problems()).isEmpty();
    }

    @Test
    void aWireThatIsMovedToANewSinkFillsInItsKey() throws Exception {
        Pipeline moved = draw(COUNT, "log: type: log-sink", sql("") + UNWIRED)
                .after(Rewiring.reconnect(wire("count", "log"), wire("count", "sink")));

        assertThat(key(moved)).isEqualTo(names("origin"));
    }

    @Test
    void aKeyThatLacksTheWindowIsAWarningThatNamesWhatIsOverwritten() throws Exception {
        Pipeline pipeline = draw(HOURLY.replace("1h", "1d"), sql("origin"));

        assertThat(pipeline.warning())
                .isEqualTo("sink: The key lacks window_start, so each 1d window of hourly overwrites the results of the"
                        + " one before, and only the last is kept");
        assertThat(pipeline.fixes()).containsExactly("Add window_start to the key", "Insert each tuple as a new row");
        assertThat(key(pipeline.fixed())).isEqualTo(names("origin", "window_start"));
    }

    @Test
    void soIsOneThatLacksAFieldOfTheStepsKeyOrTheRank() throws Exception {
        assertThat(draw(COUNT.replace("origin", "origin, carrier"), sql("origin"))
                        .warning())
                .contains("the counts of count that differ only in carrier overwrite one another");
        assertThat(key(draw(HOURLY, sql("window_end")).fixed())).isEqualTo(names("window_end", "origin"));
        assertThat(key(draw(HOURLY, TOP, sql("window_start")).fixed())).isEqualTo(names("window_start", "rank"));
        assertThat(key(draw("top: type: top, properties: {by: delay}", sql("rank"))
                        .fixed()))
                .isEqualTo(names("rank", "window_start"));
        assertThat(key(draw(HOURLY, "words: type: split, properties: {field: origin}", sql("part, window_start"))
                        .fixed()))
                .isEqualTo(names("part", "window_start", "origin"));
    }

    @Test
    void aRedisKeyIsMendedAsItWasWritten() throws Exception {
        assertThat(key(draw(HOURLY, redis("${prefix}:{origin}")).fixed()))
                .isEqualTo(new Value.Text("${prefix}:{origin}:{window_start}"));
        assertThat(draw(COUNT, redis("total")).warning()).contains("The key lacks origin");
        assertThat(draw(HOURLY, redis("all").replace("{key", "{as: stream, key"))
                        .problems())
                .isEmpty();
    }

    @Test
    void aFieldThatWasDroppedOnTheWayIsKeptByTheSameFix() throws Exception {
        Pipeline pipeline =
                draw(HOURLY, "pick: type: select, properties: {fields: [{field: origin}, {field: n}]}", sql("origin"));

        assertThat(pipeline.warning()).endsWith("pick does not pass on window_start");
        assertThat(pipeline.fixes()).startsWith("Add window_start to the key, and keep window_start in pick");
        assertThat(key(pipeline.fixed())).isEqualTo(names("origin", "window_start"));
    }

    @Test
    void aPairOfResultsIsToldByBothItsHalves() throws Exception {
        String carriers =
                "carriers: type: aggregate, inputs: [{from: flights}], properties: {key: [origin, carrier], window: 1h, time: at, figures: [{name: m}]}";
        String join =
                "join: type: join, inputs: [{from: hourly}, {from: carriers}], properties: {key: [origin], window: 1h, time: window_start}";

        assertThat(key(wired(HOURLY, carriers, join, sql("")))).isEqualTo(names("origin", "window_start", "carrier"));
        assertThat(draw(HOURLY, carriers, join, sql("origin, window_start")).warning())
                .contains("lacks carrier,");
    }

    @Test
    void eachOfASinksInputsIsChecked() throws Exception {
        assertThat(draw(
                                HOURLY,
                                COUNT + ", inputs: [{from: flights}]",
                                sql("origin") + ", inputs: [{from: count}, {from: hourly}]")
                        .warning())
                .contains("window of hourly");
    }

    @Test
    void aLivePageMayShowOnlyTheLatestWindowButNotOneKeyForAnother() throws Exception {
        String page = "sink: type: live-page, properties: {key: [origin]}";

        assertThat(draw(HOURLY, page).problems()).isEmpty();
        assertThat(key(draw(HOURLY.replace("origin", "origin, carrier"), page).fixed()))
                .isEqualTo(names("origin", "carrier"));
    }

    @Test
    void aKeyThatMayWellTellResultsApartIsNoWarning() throws Exception {
        String day =
                "day: type: compute, properties: {fields: [{name: day, type: string, expression: window_start.toString()}]}";
        String city =
                "city: type: file-lookup, properties: {path: a.csv, key: [{field: origin}], fields: [{name: city, type: string}]}";
        for (Pipeline pipeline : List.of(
                draw(sql("origin")),
                draw(HOURLY, sql("origin, window_end")),
                draw(HOURLY, day, sql("origin, day")),
                draw(HOURLY, city, sql("city, window_start")),
                draw(HOURLY, filter("n > 2 && origin == \"a||b\""), sql("window_start")),
                draw(HOURLY, "once: type: deduplicate, properties: {key: [origin]}", sql("origin")),
                draw(HOURLY, TOP, sql("origin, window_start")),
                draw(HOURLY, TOP, filter("rank == 1"), sql("window_start")),
                draw(HOURLY, TOP.replace("by: n", "by: n, n: 1"), sql("window_start")),
                draw("top: type: top, properties: {by: delay}", sql("id")))) {
            assertThat(pipeline.problems()).isEmpty();
        }
    }

    @Test
    void aFilterThatLetsSeveralValuesPassExcusesNothing() throws Exception {
        for (String condition : List.of(
                "rank == 1 || n > 9", "rank != 1", "rank <= 10", "!(n > 1 && rank == 1 && n < 9)", "rank == n")) {
            assertThat(draw(HOURLY, TOP, filter(condition), sql("window_start")).warning())
                    .contains("lacks rank");
        }
        assertThat(draw(
                                HOURLY,
                                TOP,
                                "route: type: route, properties: {routes: [{stream: a, when: rank == 1}, {stream: b, when: rank == 2}]}",
                                sql("window_start") + ", inputs: [{from: route, stream: a}, {from: route, stream: b}]")
                        .warning())
                .contains("lacks rank");
    }
}
