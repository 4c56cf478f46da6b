package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.file.TopologyFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the checks say of the windowed and reshaping steps, the generator and the state store. */
class StepChecksTest {
    private static final String INPUTS = """
            isobar: 1
            parameters: {store: 'redis://cache'}
            config: {%s}
            components:
              a:
                type: file-source
                properties:
                  path: a.csv
                  fields: [{name: k, type: string}, {name: at, type: timestamp}, {name: x, type: long, optional: true}]
              b:
                type: generator
                properties:
                  fields: [{name: k, kind: choice, values: 'p, q'}, {name: at, kind: time}, {name: y, kind: decimal, values: 0..1}]
              step: {%s}
            """;
    private static final String FROM_A = "inputs: [{from: a}], ";
    private static final String COUNT = "figures: [{name: n}]";

    @TempDir
    Path folder;

    private CheckedTopology check(String config, String step) throws Exception {
        Path file = Files.writeString(folder.resolve("t.topology.yaml"), INPUTS.formatted(config, step));
        return Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(folder));
    }

    private static List<String> messages(CheckedTopology checked) {
        return checked.problems().stream().map(Problem::message).toList();
    }

    private void assertProblem(String step, String part) throws Exception {
        assertThat(messages(check("", step)))
                .as(step)
                .singleElement()
                .asString()
                .contains(part);
    }

    private void assertProblem(String type, String properties, String part) throws Exception {
        assertProblem(FROM_A + "type: " + type + ", properties: {" + properties + "}", part);
    }

    private String output(String stream, String step) throws Exception {
        CheckedTopology checked = check("", step);
        assertThat(checked.problems()).isEmpty();
        return checked.components().get("step").output(stream).orElseThrow().toString();
    }

    @Test
    void noKeyedStepMayHaveItsKeySplitAmongTasks() throws Exception {
        for (String step : List.of(
                "count, properties: {key: [k]}",
                "deduplicate, properties: {key: [k]}",
                "aggregate, properties: {key: [k], " + COUNT + "}",
                "top, properties: {key: [k], by: x}",
                "spikes, properties: {key: [k]}")) {
            assertProblem(FROM_A + "executors: 2, type: " + step, "Use \"fields: k\"");
        }
        assertProblem(FROM_A + "executors: 2, type: top, properties: {by: x}", "Use \"global\"");
    }

    @Test
    void bothSidesOfAJoinMustSendAKeyToTheSameTask() throws Exception {
        String join = "type: join, executors: 2, properties: {key: [k], time: at},"
                + " inputs: [{from: a, grouping: fields, fields: [k]}, {from: b, %s}]";

        assertProblem(join.formatted("grouping: shuffle"), "from b would send one key to several");
        assertProblem(join.formatted("grouping: global"), "would send one key to different tasks");
        assertThat(check("", join.formatted("grouping: fields, fields: [k]")).problems())
                .isEmpty();
    }

    @Test
    void aJoinHasTheFieldsOfBothSidesOptionalWhereAPartnerMayBeMissing() throws Exception {
        String join = "type: join, inputs: [{from: a}, {from: b}], properties: {%s}";
        String bounds = ", window_start: timestamp, window_end: timestamp";

        assertThat(output("default", join.formatted("key: [k], time: at")))
                .isEqualTo("k: string, at: timestamp, x: long?, y: double" + bounds);
        assertThat(output("default", join.formatted("key: [k], time: at, unmatched: first")))
                .isEqualTo("k: string, at: timestamp, x: long?, y: double?" + bounds);
        assertProblem(
                join.formatted("key: [k]"),
                "Both inputs have the field at, and a pair can have only one. Choose it as the event time");
        assertProblem(join.formatted("key: [k, x], time: at"), "Both inputs need the field x");
        assertProblem(join.formatted("key: [k, at], window: ''"), "b has no end");
        assertProblem("join", "key: [k]", "needs two inputs");
    }

    @Test
    void anAggregateTypesItsFiguresAndItsLateStreamIsItsInput() throws Exception {
        String step = FROM_A + "type: aggregate, properties: {key: [k], time: at, figures: [{name: n},"
                + " {name: s, function: sum, of: x}, {name: m, function: mean, of: x}, {name: last, function: max, of: at}]}";

        assertThat(output("default", step))
                .isEqualTo(
                        "k: string, window_start: timestamp, window_end: timestamp, n: long, s: long?, m: double?, last: timestamp");
        assertThat(output("late", step)).isEqualTo("k: string, at: timestamp, x: long?");
    }

    @Test
    void aWindowOfAnyLengthNeedsNoLongerTimeout() throws Exception {
        assertThat(check(
                                "topology.message.timeout.secs: 30",
                                FROM_A + "type: aggregate, properties: {window: 1d, " + COUNT + "}")
                        .problems())
                .isEmpty();
    }

    @Test
    void settingsThatCannotWorkAreNamed() throws Exception {
        assertProblem("aggregate", "slide: 7s, " + COUNT, "whole multiple of the slide");
        assertProblem("aggregate", "window: 1d, slide: 1s, " + COUNT, "at most 10000 slides");
        assertProblem("aggregate", "window: 0s, " + COUNT, "must be from 100ms");
        assertProblem("aggregate", "time: k, " + COUNT, "needs a timestamp, and k is a string");
        assertProblem("aggregate", "figures: [{name: s, function: sum, of: k}]", "needs numbers");
        assertProblem("aggregate", "key: [k], figures: [{name: k}]", "two fields named k");
        assertProblem("top", "by: x, n: 0", "from 1 to 1000");
        assertProblem("spikes", "window: ''", "needs a window");
        assertProblem("extract", "field: k, pattern: '(a', fields: [{name: a, type: long}]", "Unclosed group");
        assertProblem(
                "extract", "field: k, pattern: '(a)(b)', fields: [{name: a, type: long}]", "Groups: 2, fields: 1");
        assertProblem("split", "field: x", "needs a string");
        assertProblem("route", "routes: [{stream: errors, when: 'true'}]", "errors is taken");
        assertProblem("select", "fields: [{field: x, as: k}], keep-others: true", "two fields named k");
        assertProblem("type: generator, properties: {fields: [{name: n, values: 9..1}]}", "such as 1..100");
        assertProblem(
                "type: generator, properties: {fields: [{name: n, kind: date, values: 2025-02-01..2025-02-30}]}",
                "range of dates");
        assertProblem(
                "type: generator, properties: {fields: [{name: n, kind: exact, values: 0.0000000001..1000000000}]}",
                "18 digits");
        assertProblem("type: generator, properties: {fields: [{name: n, kind: time}], start: soon}", "must be written");
    }

    @Test
    void deduplicationIsRefusedAfterARawSpoutButNotAfterTheUsersBolt() throws Exception {
        assertThat(deduplicationAfter("type: java-spout"))
                .anyMatch(problem -> problem.isError()
                        && problem.message().startsWith("It cannot tell the replay of a tuple from own"));
        assertThat(deduplicationAfter("type: java-bolt, inputs: [{from: a}]"))
                .noneMatch(problem -> problem.message().startsWith("It cannot tell"));
    }

    private List<Problem> deduplicationAfter(String own) throws Exception {
        Path file = Files.writeString(
                folder.resolve("t.topology.yaml"),
                INPUTS.formatted("", "type: deduplicate, inputs: [{from: own}], properties: {key: [k]}") + "  own: {"
                        + own + "}\n");
        return Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(folder))
                .problems();
    }

    @Test
    void theStateStoreIsCheckedAndStaysOutOfStormsConfig() throws Exception {
        String count = FROM_A + "type: count, properties: {key: [k]}";
        CheckedTopology sound = check("isobar.state.url: '${store}', isobar.state.password: '${secret:pw}'", count);

        assertThat(sound.problems()).isEmpty();
        assertThat(sound.stateStore()).contains(new StoreSettings("redis://cache", "", "${secret:pw}"));
        assertThat(sound.config().values()).isEmpty();
        assertThat(messages(check("isobar.state.url: 'redis://x', isobar.state.password: hunter2", count)))
                .singleElement()
                .asString()
                .contains("must be written ${secret:name}");
        assertThat(messages(check("isobar.state.url: 'mongodb://x'", count)))
                .singleElement()
                .asString()
                .contains("must start with redis://");
    }
}
