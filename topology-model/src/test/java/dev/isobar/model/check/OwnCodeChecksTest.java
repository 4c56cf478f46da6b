package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.Wire;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnCodeChecksTest {
    @TempDir
    Path project;

    /** The components follow a file source named in. */
    private CheckedTopology check(String components) throws IOException {
        String yaml =
                "isobar: 1\ncomponents:\n  in: {type: file-source, properties: {path: a.csv, fields: [{name: n, type: long}]}}\n"
                        + components.indent(2);
        return Checker.check(
                TopologyFile.read(Files.writeString(project.resolve("a.topology.yaml"), yaml))
                        .topology(),
                Bindings.defaults(project));
    }

    private List<String> problems(String components) throws IOException {
        return check(components).problems().stream().map(Problem::sentence).toList();
    }

    @Test
    void schemasFlowFromTheStreamsThatTheDrawingLists() throws IOException {
        assertThat(problems("""
                a: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A, streams: [{name: words, fields: "word: string, extra"}, {name: vague}]}}
                count: {type: count, inputs: [{from: a, stream: words}], properties: {key: [n]}}
                log: {type: log-sink, inputs: [{from: a, stream: vague}]}
                b: {type: java-bolt, inputs: [{from: a, stream: vague}, {from: in}], properties: {class: x.B}}
                """))
                .containsExactlyInAnyOrder(
                        "count: There is no field n. The input has word, extra",
                        "log: List the fields of the stream vague in the streams of a");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "java-bolt | class: Lonely | not the name of a class with its package",
                "java-bolt | class: x.A, streams: [{fields: \"a: int\"}] | is not a type. The types are string, long",
                "java-bolt | class: x.A, streams: [{name: __tick}] | cannot start with __",
                "java-bolt | class: x.A, arguments: [{value: \"@pool\"}] | No object named pool",
                "java-bolt | class: x.A, setters: [{name: password, value: hunter2}] | must be written ${secret:name}",
                "java-bolt | class: x.A, arguments: [{value: \"redis://me:hunter2@host\"}] | spells out a password",
                "java-windowed-bolt | class: x.A, length: 60s | A window of 60 s that slides by 60 s holds a tuple for up to 120 s, and the message timeout is 30 s",
                "java-windowed-bolt | class: x.A, length: 900, slide: 200 | up to 1100 tuples, and max spout pending is 1000",
                "script-bolt | script: ../../secret.py | inside multilang/resources",
                "java-bolt | class: x.A, objects: [{name: o, class: x.O, arguments: \"{dataSource.password: hunter2}\"}] | spells out a password",
                "script-bolt | script: a.rb | Name the program that runs a.rb"
            })
    void aFaultyCardIsAnError(String type, String properties, String fault) throws IOException {
        assertThat(check("a: {type: %s, inputs: [{from: in}], properties: {%s}}".formatted(type, properties))
                        .problems())
                .filteredOn(Problem::isError)
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(fault);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"{from: in} | true", "{from: spout} | true", "{from: in}, {from: spout} | false"})
    void aSourcesEndFinishesNothingIfItsWindowHasAnEndlessSourceToo(String inputs, boolean finishes)
            throws IOException {
        CheckedTopology checked = check("""
                spout: {type: java-spout, properties: {class: x.S, streams: [{name: default, fields: "n: long"}]}}
                first: {type: filter, inputs: [%s], properties: {condition: n > 0}}
                window: {type: aggregate, inputs: [{from: first}], properties: {figures: [{name: count}]}}
                """.formatted(inputs));
        assertThat(checked.finiteSources()).isEqualTo(finishes ? List.of("in") : List.of());
    }

    @Test
    void theEndSignalGoesRoundTheUsersBoltsAndNeverComesFromTheirSpouts() throws IOException {
        CheckedTopology checked = check("""
                a: {type: java-bolt, inputs: [{from: in}], properties: {class: x.A}}
                b: {type: script-bolt, inputs: [{from: a}], properties: {script: b.py}}
                ends: {type: log-sink, inputs: [{from: b}]}
                spout: {type: java-spout, properties: {class: x.S}}
                endless: {type: log-sink, inputs: [{from: b}, {from: spout}]}
                """);
        assertThat(checked.components().values())
                .allSatisfy(card -> assertThat(checked.endWires(card).stream().map(Wire::from))
                        .isEqualTo(card.id().equals("ends") ? List.of("in") : List.of()));
    }
}
