package dev.isobar.model.file;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Checker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedGroupsTest {
    private static final String SLOW = """
            isobar: 1
            parameters: {limit: 15}
            components:
              input: {type: group-input}
              late: {type: filter, inputs: [{from: input}], properties: {condition: "delay > ${limit}"}}
              output: {type: group-output, inputs: [{from: late}]}
            """;
    private static final String TOPOLOGY = """
            isobar: 1

            components:
              flights:
                type: file-source
                properties:
                  path: in.csv
                  fields:
                    - {name: delay, type: long}
              eu:
                saved-group: slow
                inputs:
                  - {from: flights}
                parameters:
                  limit: 30
                cards:
                  late: {executors: 2}
              log:
                type: log-sink
                inputs:
                  - {from: eu, grouping: global}

            groups:
              end: {cards: [eu, log], folded: true}

            layout:
              flights: {x: 0, y: 0}
              eu: {x: 320, y: 0}
              log: {x: 640, y: 0}
            """;

    @TempDir
    Path project;

    private Path file;

    @BeforeEach
    void write() throws IOException {
        file = Files.writeString(project.resolve("a.topology.yaml"), TOPOLOGY);
        group("slow", SLOW);
    }

    private void group(String name, String text) throws IOException {
        Files.writeString(SavedGroups.fileOf(project, name), text);
    }

    private static String wrapping(String inner, int times) {
        return "isobar: 1\ncomponents:\n  input: {type: group-input}\n"
                + IntStream.range(0, times)
                        .mapToObj(n -> "  u" + n + ": {saved-group: " + inner + ", inputs: [{from: input}]}\n")
                        .collect(joining())
                + "  output: {type: group-output, inputs: [{from: u0}]}\nparameters: {limit: 1}\n";
    }

    private Topology read() throws IOException {
        return TopologyFile.read(file).topology();
    }

    private static List<String> ids(Topology topology) {
        return topology.components().stream().map(Component::id).toList();
    }

    /** The problems by line, after showing that saving loses nothing. */
    private String problemsOfSavedFile() throws IOException {
        TopologyFile read = TopologyFile.read(file);
        TopologyFile.write(read.topology(), file);
        assertThat(file).hasContent(TOPOLOGY);
        return Checker.check(read.topology(), Bindings.defaults(project)).problems().stream()
                .map(problem -> read.line(problem.place()) + ": " + problem.sentence())
                .collect(joining("\n"));
    }

    @Test
    void aChangeToTheSavedGroupReachesItsUses() throws IOException {
        assertThat(problemsOfSavedFile()).isEmpty();
        Topology open = read();
        group(
                "slow",
                SLOW.replace("{from: late}", "{from: more}")
                        + "  more: {type: filter, inputs: [{from: late}], properties: {condition: 'true'}}\n");

        Topology followed = SavedGroups.in(project).applyTo(open);

        assertThat(followed).isEqualTo(read());
        assertThat(followed.inputs().get("log"))
                .containsExactly(new Wire("eu.more", "default", "log", Grouping.of(Grouping.Kind.GLOBAL)));
    }

    @Test
    void aSavedGroupThatCannotBeUsedIsAProblemOfTheUseAndNothingIsLost() throws IOException {
        Files.delete(SavedGroups.fileOf(project, "slow"));
        assertThat(problemsOfSavedFile()).startsWith("10: eu: The saved group slow is missing");

        group("slow", SLOW.replace("type: filter", "typo: filter"));
        assertThat(problemsOfSavedFile())
                .contains("eu: The saved group slow cannot be read. slow.group.yaml:5: Unknown key");

        group("slow", SLOW.replace("limit", "most"));
        assertThat(problemsOfSavedFile()).contains("eu: The saved group slow has no parameter limit. It has most");

        group("slow", SLOW.replace("group-output,", "group-output, properties: {stream: kept},"));
        assertThat(problemsOfSavedFile())
                .contains("eu: The saved group slow has no output default for log. It has kept");

        group("slow", SLOW.replace("\"delay > ${limit}\"", "''"));
        assertThat(problemsOfSavedFile()).startsWith("10: eu.late: ");
    }

    @Test
    void aSavedGroupThatContainsItselfIsRefused() throws IOException {
        group("slow", wrapping("other", 1));
        group("other", wrapping("slow", 1));

        assertThat(problemsOfSavedFile())
                .contains("10: eu.u0.u0: The saved group slow contains itself: slow → other → slow");
    }

    @Test
    void nestingAndExpansionHaveLimits() throws IOException {
        group("g5", SLOW);
        for (int depth = 4; depth >= 1; depth--) {
            group("g" + depth, wrapping("g" + (depth + 1), 1));
        }
        group("slow", wrapping("g2", 1));
        assertThat(ids(read())).contains("eu.u0.u0.u0.u0.late");
        group("slow", wrapping("g1", 1));
        assertThat(problemsOfSavedFile()).contains("at most 5 deep");

        group("g4", wrapping("g5", 13));
        group("g3", wrapping("g4", 13));
        group("slow", wrapping("g3", 13));
        assertThat(problemsOfSavedFile()).contains("at most 2,000 cards");
    }

    @Test
    void aDrawingTravelsWithItsSavedGroupsAndReplacesNoneOfAnotherProject(@TempDir Path other) throws IOException {
        Topology carried = TopologyFile.parse(file, TopologyFile.spell(read())).topology();
        assertThat(carried).isEqualTo(read());
        assertThat(SavedGroups.in(project).adoptionOf(carried).apply(carried)).isEqualTo(carried);

        Path theirs = Files.writeString(SavedGroups.fileOf(other, "slow"), SLOW.replace(">", "<"));
        Path copy = other.resolve("a.topology.yaml");
        TopologyFile.write(SavedGroups.in(other).adoptionOf(carried).apply(carried), copy);

        assertThat(theirs).hasContent(SLOW.replace(">", "<"));
        assertThat(copy).hasContent(TOPOLOGY.replace("slow", "slow-2"));
        assertThat(TopologyFile.read(copy).topology().components()).isEqualTo(carried.components());
    }

    @Test
    void aSavedGroupsNameCannotLeadOutOfTheProject() {
        assertThatThrownBy(() -> TopologyFile.parse(file, TOPOLOGY.replace("slow", "../slow")))
                .hasMessageContaining(":11: A saved group's name");
    }
}
