package dev.isobar.model.meaning;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.catalog.window.WindowProperties;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.FieldOrigin;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the checks know of sessions, a zone's windows and interval joins. */
class KindsOfWindowTest {
    private static final String TOP = "top: type: top, properties: {by: n}";
    private static final String BOARDED =
            "boarded: type: select, properties: {fields: [{field: delay, as: seats}, {field: at}, {field: id}]}";

    @TempDir
    Path folder;

    private Pipeline draw(String... cards) throws Exception {
        return Pipeline.of(folder, cards);
    }

    private static String aggregate(String window) {
        return "step: type: aggregate, properties: {key: [origin], time: at, figures: [{name: n}], " + window + "}";
    }

    private static String join(String properties) {
        return "step: type: join, inputs: [{from: flights}, {from: boarded}], properties: {key: [id], " + properties
                + "}";
    }

    private static String sink(String key) {
        return "out: type: sql-sink, properties: {database: out, table: t, key: [" + key + "]}";
    }

    private static String output(Pipeline pipeline) {
        assertThat(pipeline.problems()).isEmpty();
        return pipeline.card("step").output("default").orElseThrow().toString();
    }

    /** Its window, event time and zone. */
    private static String windowing(Pipeline pipeline, String card) {
        assertThat(pipeline.problems()).isEmpty();
        Values values = pipeline.card(card).values();
        return String.join(
                " ",
                values.text(WindowProperties.WINDOW),
                values.text(WindowProperties.TIME),
                values.text(WindowProperties.ZONE));
    }

    private StateSignature signature(String card) throws Exception {
        CheckedComponent step = draw(BOARDED, card).card("step");
        return step.type().signature(step.input().orElseThrow(), step.values());
    }

    @Test
    void sessionsHaveBoundsAndNeedNoWindow() throws Exception {
        for (String window : List.of("gap: 30m", "gap: 30m, window: ''", "gap: 30m, window: 5m, slide: 7s")) {
            Pipeline sessions = draw(aggregate(window));
            CheckedComponent step = sessions.card("step");

            assertThat(output(sessions))
                    .isEqualTo("origin: string, window_start: timestamp, window_end: timestamp, n: long");
            assertThat(step.type().takesWholeInput(step.values())).isFalse();
            assertThat(step.type().timeField(step.values())).contains("at");
            assertThat(step.values().applies(WindowProperties.WINDOW)).isFalse();
        }
    }

    @Test
    void aSinkNeedsABoundToTellAKeysSessionsApart() throws Exception {
        Pipeline pipeline = draw(aggregate("gap: 30m"), sink("origin"));

        assertThat(pipeline.warning()).contains("lacks window_start, so each session of step overwrites");
        pipeline.fixed();
    }

    @Test
    void aTopRanksTheSessionsThatEndInItsWindow() throws Exception {
        assertThat(windowing(draw(aggregate("gap: 30m"), TOP), "top")).isEqualTo("1m window_end ");
        assertThat(windowing(draw(aggregate("gap: 30m"), TOP.replace("n}", "n, window: 1h}")), "top"))
                .isEqualTo("1h window_end ");
        assertThat(windowing(
                        draw(aggregate("gap: 30m"), TOP.replace("n}", "n, window: 1h, time: ''}"))
                                .fixed(),
                        "top"))
                .isEqualTo("1h window_end ");
    }

    @Test
    void laterWindowsFollowTheZoneOfTheirInput() throws Exception {
        String days = aggregate("window: 1d, zone: Europe/London");
        String weeks =
                "weeks: type: aggregate, properties: {window: 7d, time: window_start, figures: [{name: days}]%s}";

        assertThat(windowing(draw(days, TOP), "top")).isEqualTo("1d window_start Europe/London");
        assertThat(windowing(draw(days, weeks.formatted("")), "weeks")).isEqualTo("7d window_start Europe/London");
        assertThat(windowing(draw(days, weeks.formatted(", zone: +05:30")), "weeks"))
                .isEqualTo("7d window_start +05:30");
    }

    @Test
    void daysThatSlideByTheHourAreToldApartByTheirEnd() throws Exception {
        String days = aggregate("window: 1d, slide: 1h, zone: Europe/Berlin");

        assertThat(windowing(draw(days, TOP), "top")).isEqualTo("1h window_end Europe/Berlin");
        assertThat(draw(days, sink("origin, window_start")).warning()).contains("The key lacks window_end");
        assertThat(draw(days.replace("1h", "6h"), sink("origin, window_start")).problems())
                .isEmpty();
    }

    @Test
    void anIntervalJoinGivesRecordsWithNoBounds() throws Exception {
        String flights = "id: long, origin: string, carrier: string, gate: string?, at: timestamp, delay: long";
        String within = "within: 10m, time: at, unmatched: ";

        assertThat(output(draw(BOARDED, join(within + "none")))).isEqualTo(flights + ", seats: long");
        assertThat(output(draw(BOARDED, join(within + "first")))).isEqualTo(flights + ", seats: long?");
        assertThat(output(draw(BOARDED, join(within + "first, only-unmatched: true"))))
                .isEqualTo(flights);
        assertThat(output(draw(BOARDED, join(within + "second, only-unmatched: true"))))
                .isEqualTo("seats: long, at: timestamp, id: long");
        assertThat(draw(BOARDED, join(within + "first")).card("step").meaning("default"))
                .isEqualTo(Meaning.RECORDS);
    }

    @Test
    void aLaterWindowKnowsWhichFieldItsTimeWasRenamedFrom() throws Exception {
        String later = "later: type: aggregate, properties: {window: 1h, time: began, figures: [{name: visits}]}";
        Map<String, Optional<String>> origins = Map.of(
                "select, properties: {fields: [{field: window_start, as: began}]}", Optional.of("window_start"),
                "compute, properties: {fields: [{name: began, type: timestamp, expression: window_end}]}",
                        Optional.of("window_end"),
                "compute, properties: {fields: [{name: began, type: timestamp, expression: window_end.minusSeconds(n)}]}",
                        Optional.empty());
        for (Map.Entry<String, Optional<String>> origin : origins.entrySet()) {
            Pipeline pipeline = draw(
                    aggregate("gap: 30m"),
                    "between: type: " + origin.getKey(),
                    "all: type: filter, properties: {condition: 'true'}",
                    later);

            assertThat(FieldOrigin.of(Pipeline.check(pipeline.topology()), pipeline.card("later"), "began"))
                    .isEqualTo(origin.getValue());
        }
    }

    @Test
    void settingsThatCannotWorkAreNamed() throws Exception {
        assertThat(draw(aggregate("zone: Berlin")).problems())
                .singleElement()
                .asString()
                .contains("no time zone \"Berlin\"");
        assertThat(draw(aggregate("gap: 0s")).problems())
                .singleElement()
                .asString()
                .contains("must be from 100ms");
        assertThat(draw(aggregate("gap: soon")).problems())
                .singleElement()
                .asString()
                .contains("must be a time");
        assertThat(draw(BOARDED, join("within: 10m").replace("[id]", "[id, at]"))
                        .problems())
                .singleElement()
                .asString()
                .contains("needs an event time");
        assertThat(draw(BOARDED, join("time: at, only-unmatched: true")).problems())
                .singleElement()
                .asString()
                .contains("Choose first, second or both");
    }

    @Test
    void stateFollowsNoChangeOfTheKindOfWindowOrOfItsZone() throws Exception {
        List<StateSignature> signatures = new ArrayList<>();
        for (String window : List.of(
                "window: 1h", "window: 1h, zone: Asia/Kolkata", "window: 1h, zone: +01:00", "gap: 1h", "gap: 2h")) {
            signatures.add(signature(aggregate(window).replace("type:", "inputs: [{from: flights}], type:")));
        }
        for (String window : List.of("window: 1h", "within: 1h", "within: 2h")) {
            signatures.add(signature(join("time: at, " + window)));
        }

        assertThat(signatures).doesNotHaveDuplicates();
        assertThat(signature(join("time: at, window: 1h, zone: UTC")))
                .isEqualTo(signature(join("time: at, window: 1h")));
        assertThat(signature(join("time: at, within: 1h, unmatched: first, only-unmatched: true")))
                .isEqualTo(signature(join("time: at, within: 60m")));
    }
}
