package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.workflows.Interpreters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnCodeCommandsTest {
    private static final Path SAMPLE = Path.of("../samples/word-count");

    @TempDir
    Path folder;

    @Test
    void theWordCountSampleCountsThroughItsPythonBoltAndEnds() throws IOException {
        Interpreters.need("python3");
        PathUtils.copyDirectory(SAMPLE, folder);
        CommandResult run = isobar("run", folder, "--until-done");

        assertThat(run.status()).as(run.err()).isZero();
        Map<String, Integer> counts = new HashMap<>();
        for (String line : Files.readAllLines(folder.resolve("word-counts.jsonl"))) {
            JsonNode count = new ObjectMapper().readTree(line);
            counts.put(count.get("word").asText(), count.get("count").asInt());
        }
        assertThat(counts).containsAllEntriesOf(Map.of("the", 18, "and", 6, "wind", 4, "föhn", 1, "tomorrow's", 1));
        for (String generated : List.of("split_base.py", "isobar_multilang.py")) {
            assertThat(SAMPLE.resolve("multilang/resources/" + generated))
                    .hasSameTextualContentAs(folder.resolve("multilang/resources/" + generated));
        }
    }

    @Test
    void checkPrintsACompileErrorWithItsFileAndLine() throws IOException {
        Files.writeString(
                folder.resolve("a.topology.yaml"),
                "isobar: 1\ncomponents: {s: {type: java-spout, properties: {class: x.S}}}");
        Path source = Files.createDirectories(folder.resolve("src/main/java/x")).resolve("S.java");
        Files.writeString(source, "package x;\npublic class S {\n  int n\n}");

        CommandResult check = isobar("check", folder);

        assertThat(check.status()).isOne();
        assertThat(check.out()).isEqualToIgnoringNewLines(source + ":3: ';' expected");
    }
}
