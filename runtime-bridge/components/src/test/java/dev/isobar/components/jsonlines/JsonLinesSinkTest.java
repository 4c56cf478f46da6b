package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesSinkTest {
    private Path file;
    private boolean repeatable = true;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("out.jsonl");
    }

    private Sink.Writer open(String run) throws IOException {
        return new JsonLinesSink(file.toString(), repeatable).open(Task.alone(run));
    }

    private void write(String run, long... numbers) throws IOException {
        try (Sink.Writer writer = open(run)) {
            for (long number : numbers) {
                writer.write(List.of(new Row(List.of("n"), List.of(number))));
            }
        }
    }

    @Test
    void aRowIsOneLineOfJson() throws IOException {
        file = file.resolveSibling("new/folder.jsonl");
        try (Sink.Writer writer = open("a")) {
            writer.write(List.of(
                    new Row(List.of("s", "t", "none", "x"), Arrays.asList("\"é\"\n", Instant.EPOCH, null, 1.5))));
        }
        assertThat(file)
                .content(UTF_8)
                .isEqualTo("{\"s\":\"\\\"é\\\"\\n\",\"t\":\"1970-01-01T00:00:00Z\",\"none\":null,\"x\":1.5}\n");
    }

    @Test
    void aRestartAppendsAndANewRunReplaces() throws IOException {
        write("a long name", 1);
        write("a long name", 2);
        assertThat(file).hasContent("{\"n\":1}\n{\"n\":2}\n");
        write("b", 3);
        write("b", 4);
        assertThat(file).hasContent("{\"n\":3}\n{\"n\":4}\n");
    }

    @Test
    void whatAnEndlessRunWroteOutlastsEveryLaterRun() throws IOException {
        repeatable = false;
        write("a", 1);
        write("a", 2);
        write("b", 3);
        repeatable = true;
        write("c", 4);
        write("d", 5);
        assertThat(file).hasContent("{\"n\":5}\n");
        try (Stream<Path> files = Files.list(file.getParent())) {
            assertThat(files.filter(kept -> kept.getFileName().toString().matches("out\\.\\d{8}-[-\\d]+\\.jsonl")))
                    .map(Files::readString)
                    .containsExactlyInAnyOrder("{\"n\":1}\n{\"n\":2}\n", "{\"n\":3}\n");
        }
    }

    @Test
    void aRestartDropsHalfAWrite() throws IOException {
        write("a", 1, 2);
        Files.writeString(file, "{\"n\":1}\n{\"n");
        write("a", 2);
        assertThat(file).hasContent("{\"n\":1}\n{\"n\":2}\n");
    }

    @Test
    void someoneElsesFileIsLeftAlone() throws IOException {
        Files.writeString(file, "precious");
        assertThatThrownBy(() -> OwnedFile.checkReplaceable(file)).hasMessageContaining("did not write");
        assertThatThrownBy(() -> write("a", 1)).hasMessageContaining("did not write");
        assertThat(file).hasContent("precious");
    }

    @Test
    void aFileThatTheUserChangedIsNoLongerIsobars() throws IOException {
        write("a", 1);
        Files.writeString(file, "{\"n\":9}\n");
        assertThatThrownBy(() -> write("b", 2)).hasMessageContaining("did not write");
        write("a", 2);
        assertThatThrownBy(() -> write("b", 3)).hasMessageContaining("did not write");
        assertThat(file).hasContent("{\"n\":9}\n{\"n\":2}\n");
    }

    @Test
    void aSecondWriterIsRefused() throws IOException {
        try (Sink.Writer first = open("a")) {
            first.write(List.of(new Row(List.of(), List.of())));
            assertThatThrownBy(() -> open("b")).isInstanceOf(OwnedFile.BusyException.class);
        }
        assertThat(file).hasContent("{}\n");
    }
}
