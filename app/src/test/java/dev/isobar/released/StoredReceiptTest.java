package dev.isobar.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Task;
import dev.isobar.components.jsonlines.JsonLinesSink;
import dev.isobar.components.jsonlines.OwnedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Output files from 0.1.0, each with the receipt that tells a new run whether it may replace the file. */
class StoredReceiptTest {
    private final ReleaseFiles release;

    StoredReceiptTest(@TempDir Path folder) throws Exception {
        release = ReleaseFiles.copyTo(folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"counts.jsonl", "revenue.csv", "beats.jsonl"})
    void anOutputIsRecognizedUntilSomeoneEditsIt(String name) throws IOException {
        OwnedFile.checkReplaceable(output(name));

        Files.writeString(output(name), "edited\n", StandardOpenOption.APPEND);

        assertThatThrownBy(() -> OwnedFile.checkReplaceable(output(name)))
                .hasMessageContaining("holds something that Isobar did not write");
    }

    @Test
    void aNewRunReplacesTheResultsOfAFiniteInput() throws Exception {
        startNewRun("counts.jsonl");

        assertThat(output("counts.jsonl")).isEmptyFile();
        assertThat(setAside("counts")).isEmpty();
    }

    @Test
    void aNewRunSetsAsideTheResultsOfAnEndlessInput() throws Exception {
        startNewRun("beats.jsonl");

        assertThat(output("beats.jsonl")).isEmptyFile();
        assertThat(setAside("beats"))
                .singleElement()
                .satisfies(file -> assertThat(file).hasContent("{\"number\":1}\n{\"number\":2}\n"));
    }

    private Path output(String name) {
        return release.project().resolve("out").resolve(name);
    }

    private void startNewRun(String name) throws Exception {
        new JsonLinesSink(output(name).toString(), true)
                .open(Task.alone("new-run"))
                .close();
    }

    private List<Path> setAside(String stem) throws IOException {
        try (Stream<Path> files = Files.list(output(""))) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(stem + "\\.\\d{8}-\\d{6}\\.jsonl"))
                    .toList();
        }
    }
}
