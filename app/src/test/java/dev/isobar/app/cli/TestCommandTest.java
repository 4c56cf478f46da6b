package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
}
