package dev.isobar.model.meaning;

import static dev.isobar.model.Drawings.text;
import static dev.isobar.model.meaning.Pipeline.COUNT;
import static dev.isobar.model.meaning.Pipeline.HOURLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.catalog.window.AggregateType;
import dev.isobar.model.catalog.window.TopType;
import dev.isobar.model.catalog.window.WindowProperties;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopDefaultsTest {
    @TempDir
    Path folder;

    private Pipeline draw(String... cards) throws Exception {
        return Pipeline.of(folder, cards);
    }

    private static String top(String properties) {
        return "top: type: top, properties: {" + properties + "}";
    }

    /** Its window and event time. */
    private static String windowing(Pipeline pipeline) {
        assertThat(pipeline.problems()).isEmpty();
        Values values = pipeline.card("top").values();
        return values.text(WindowProperties.WINDOW) + "/" + values.text(WindowProperties.TIME);
    }

    private static List<String> latestPer(Pipeline pipeline) {
        assertThat(pipeline.problems()).isEmpty();
        return pipeline.card("top").values().names(TopType.LATEST_PER);
    }

    @Test
    void afterAWindowedStepItRanksEachOfThatStepsWindows() throws Exception {
        assertThat(windowing(draw(HOURLY, top("by: n")))).isEqualTo("1h/window_start");
        assertThat(windowing(draw(HOURLY.replace("time: at, ", ""), top("by: n"))))
                .isEqualTo("1h/window_start");
        assertThat(windowing(draw(HOURLY.replace("1h", "1h, slide: 600s"), top("by: n"))))
                .isEqualTo("10m/window_start");
        assertThat(windowing(draw(HOURLY.replace("1h", "'${length}'"), top("by: n"))))
                .isEqualTo("2h/window_start");
        assertThat(windowing(draw(HOURLY.replace("1h", "''"), top("by: n")))).isEqualTo("/");
        assertThat(windowing(draw("spikes: type: spikes, properties: {window: 5s}", top("by: count"))))
                .isEqualTo("5s/window_start");
        assertThat(windowing(draw(top("by: delay")))).isEqualTo("1m/");
    }

    @Test
    void windowsAreFollowedThroughTheStepsBetween() throws Exception {
        assertThat(windowing(draw(
                        HOURLY,
                        "busy: type: filter, properties: {condition: n > 3}",
                        "twice: type: compute, properties: {fields: [{name: n, type: long, expression: n * 2}]}",
                        "route: type: route, properties: {routes: [{stream: few, when: n < 9}]}",
                        "name: type: file-lookup, properties: {path: a.csv, key: [{field: origin}], fields: [{name: city, type: string}]}",
                        "words: type: split, properties: {field: city}",
                        "once: type: deduplicate, properties: {key: [part, window_start]}",
                        "pick: type: select, properties: {fields: [{field: n}, {field: window_start, as: hour}]}",
                        top("by: n"))))
                .isEqualTo("1h/hour");
        assertThat(windowing(draw(HOURLY, "first: type: top, properties: {by: n, as: place}", top("by: n"))))
                .isEqualTo("1h/window_start");
        assertThat(windowing(draw(
                        HOURLY,
                        "worst: type: aggregate, inputs: [{from: flights}], properties: {key: [origin], window: 1h, time: at, figures: [{name: m}]}",
                        "join: type: join, inputs: [{from: hourly}, {from: worst}], properties: {key: [origin], window: 1h, time: window_start}",
                        top("by: n"))))
                .isEqualTo("1h/window_start");
    }

    @Test
    void inputsAreMergedOnlyWhereTheirWindowsAgree() throws Exception {
        String other = HOURLY.replace("hourly: ", "other: inputs: [{from: flights}], ");
        String top = top("by: n") + ", inputs: [{from: hourly}, {from: other}]";

        assertThat(windowing(draw(HOURLY, other, top))).isEqualTo("1h/window_start");
        assertThat(windowing(draw(HOURLY, other.replace("1h", "1d"), top))).isEqualTo("1m/");
    }

    @Test
    void nothingIsKnownAfterTheUsersCodeOrInALoopAndLateRecordsAreStillRecords() throws Exception {
        Pipeline own = draw(
                COUNT,
                "own: type: script-bolt, properties: {script: a.py, streams: [{name: default, fields: 'origin: string, count: long'}]}",
                top("by: count"));
        Pipeline loop = draw(
                COUNT,
                "loop: type: filter, inputs: [{from: count}, {from: back}], properties: {condition: 'true'}",
                "back: type: filter, properties: {condition: 'false'}");

        assertThat(own.card("top").arriving().merged()).isEqualTo(Meaning.UNKNOWN);
        assertThat(latestPer(own)).isEmpty();
        assertThat(loop.card("back").meaning("default")).isEqualTo(Meaning.UNKNOWN);
        assertThat(draw(HOURLY).card("hourly").meaning("late")).isEqualTo(Meaning.RECORDS);
        assertThat(draw(HOURLY).card("hourly").meaning("errors")).isEqualTo(Meaning.RECORDS);
    }

    @Test
    void whatAFileSaysStaysInEffect() throws Exception {
        String tenSeconds = HOURLY.replace("1h", "10s");

        assertThat(windowing(draw(tenSeconds, top("by: n, window: 1m")))).isEqualTo("1m/window_start");
        assertThat(windowing(draw(HOURLY, top("by: n, window: 1d, time: window_start"))))
                .isEqualTo("1d/window_start");
        assertThat(windowing(draw(HOURLY, top("by: n, time: window_end")))).isEqualTo("1m/window_end");
        assertThat(windowing(draw(HOURLY, top("by: n, window: ''")))).isEqualTo("/");
        assertThat(draw(COUNT, top("by: count, one-per: [origin]")).problems()).isEmpty();
    }

    @Test
    void aSettingFollowsTheInputUntilTheUserGivesItAnotherValue() throws Exception {
        Pipeline following = draw(HOURLY, top("by: n")).after(text("hourly", WindowProperties.WINDOW, "10s"));
        Pipeline set = following.after(text("top", WindowProperties.WINDOW, "1m"));

        assertThat(windowing(following)).isEqualTo("10s/window_start");
        assertThat(windowing(set)).isEqualTo("1m/window_start");
        assertThat(set.after(text("top", WindowProperties.WINDOW, "10s"))).isEqualTo(following);

        Path file = folder.resolve("saved.topology.yaml");
        TopologyFile.write(set.topology(), file);
        assertThat(windowing(new Pipeline(TopologyFile.read(file).topology()))).isEqualTo("1m/window_start");
    }

    @Test
    void renamingAFieldLeavesInferredSettingsUnset() throws Exception {
        Pipeline renamed = draw(HOURLY, top("by: n"))
                .after(Edits.setProperty(
                        "hourly", AggregateType.FIGURES, new Value.Rows(List.of(Map.of("name", "flights")))));

        assertThat(renamed.card("top").component().properties()).isEqualTo(Map.of("by", new Value.Text("flights")));
    }

    @Test
    void aWindowThatCutsAcrossTheInputsIsAWarning() throws Exception {
        Map<Pipeline, String> cases = Map.of(
                draw(HOURLY, top("by: n, time: ''")), "mixes or divides the 1h windows of hourly",
                draw(HOURLY, top("by: n, window: 90m")), "not always the same number",
                draw(HOURLY.replace("1h", "2h, slide: 1h"), top("by: n, window: 2h")), "They overlap");

        cases.forEach((pipeline, warning) -> {
            assertThat(pipeline.warning()).contains(warning);
            assertThat(pipeline.fixes()).containsExactly("Rank each window of hourly");
            assertThat(windowing(pipeline.fixed())).isEqualTo("1h/window_start");
        });
        assertThat(windowing(draw(HOURLY.replace("1h", "''"), top("by: n, window: 1m"))
                        .fixed()))
                .isEqualTo("/");
    }

    @Test
    void aMinuteThatNobodyChoseIsAWarningOverShorterWindows() throws Exception {
        Pipeline pipeline = draw(HOURLY.replace("1h", "10s"), top("by: n, time: window_start"));

        assertThat(pipeline.warning()).contains("Each 1m it ranks several 10s windows of hourly together");
        assertThat(pipeline.offered().stream().map(fix -> windowing(pipeline.after(fix))))
                .containsExactly("10s/window_start", "1m/window_start");
    }

    @Test
    void boundsThatWereDroppedAreBroughtBack() throws Exception {
        Pipeline pipeline = draw(HOURLY, "pick: type: select, properties: {fields: [{field: n}]}", top("by: n"));

        assertThat(pipeline.warning()).endsWith("pick does not pass on window_start");
        assertThat(windowing(pipeline.fixed())).isEqualTo("1h/window_start");
    }

    @Test
    void overUpdatesItRanksTheLatestOfEachKey() throws Exception {
        String rename = "pick: type: select, properties: {fields: [{field: origin, as: airport}], keep-others: true}";

        assertThat(latestPer(draw(COUNT, top("by: count")))).containsExactly("origin");
        assertThat(latestPer(draw(COUNT, top("by: count, order: lowest")))).containsExactly("origin");
        assertThat(latestPer(draw(COUNT, rename, top("by: count")))).containsExactly("airport");
        assertThat(latestPer(draw(HOURLY, top("by: n")))).isEmpty();
    }

    @Test
    void rankingEveryUpdateIsAWarning() throws Exception {
        Pipeline unset = draw(COUNT, top("by: count, latest-per: []"));
        Pipeline dropped = draw(COUNT, "pick: type: select, properties: {fields: [{field: count}]}", top("by: count"));
        Pipeline partial = draw(COUNT.replace("origin", "origin, carrier"), top("by: count, latest-per: [origin]"));

        assertThat(unset.warning()).contains("one key can take several ranks");
        assertThat(latestPer(unset.fixed())).containsExactly("origin");
        assertThat(dropped.warning()).endsWith("pick does not pass on origin");
        assertThat(latestPer(dropped.fixed())).containsExactly("origin");
        assertThat(partial.warning()).contains("lacks part of the key of count");
        assertThat(latestPer(partial.fixed())).containsExactly("origin", "carrier");
    }
}
