package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestCommandTest {
    private static final Path SAMPLE = Path.of("../samples/flight-delays");

    @Test
    void theSamplesTestPasses() {
        CommandResult test = isobar("test", SAMPLE);
        assertThat(test.status()).as(test.out()).isZero();
        assertThat(test.out()).contains("ok ", "more-than-15-minutes.json");
    }

    @Test
    void aBrokenTestFailsWithItsLine(@TempDir Path project) throws IOException {
        Files.copy(SAMPLE.resolve("flight-delays.topology.yaml"), project.resolve("a.topology.yaml"));
        Path file = Files.writeString(
                Files.createDirectories(project.resolve("tests/a")).resolve("t.json"), "{\n\"isobar\": 1,,");
        CommandResult test = isobar("test", project);
        assertThat(test.status()).isOne();
        assertThat(test.out()).contains("FAILED", file + ":2: ");
    }

    @Test
    void acceptingATestKeepsTheFieldsThatItCompares(@TempDir Path project) throws IOException {
        Files.copy(SAMPLE.resolve("flight-delays.topology.yaml"), project.resolve("a.topology.yaml"));
        Path file = Files.writeString(
                Files.createDirectories(project.resolve("tests/a")).resolve("t.json"), """
        {"isobar": 1, "inputs": {"flights": [{"date": "", "delay": 16, "origin": "SFO", "destination": ""}]},
         "outputs": [{"component": "output", "tuples": [{"count": 2}]}]}""");

        CommandResult test = isobar("test", project, "--accept");

        assertThat(test.status()).as(test.out()).isZero();
        assertThat(test.out()).contains("UPDATED " + file, "Missing from the input of output: {\"count\": 2}");
        assertThat(file).content().contains("{\"count\": 1}");
    }

    @Test
    @Tag("long")
    void aSavedGroupHasTestsOfItsOwnBesideATopologyOfItsName(@TempDir Path project) throws IOException {
        Files.copy(SAMPLE.resolve("flight-delays.topology.yaml"), project.resolve("a.topology.yaml"));
        Files.writeString(project.resolve("a.group.yaml"), """
                isobar: 1
                parameters: {limit: 15}
                components:
                  input: {type: group-input, properties: {fields: [{name: delay, type: long}]}}
                  late: {type: filter, inputs: [{from: input}], properties: {condition: "delay > ${limit}"}}
                  output: {type: group-output, inputs: [{from: late}]}
                """);
        Path file = Files.writeString(
                Files.createDirectories(project.resolve("tests/a.group")).resolve("t.json"), """
                {"isobar": 1, "inputs": {"input": [{"delay": 15}, {"delay": 16}]},
                 "outputs": [{"component": "output", "tuples": [{"delay": 16}]}]}""");

        CommandResult test = isobar("test", project);

        assertThat(test.out()).contains("ok      " + file, "1 passed, 0 failed");
    }
}
