package dev.isobar.engine.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLettersTest {
    @TempDir
    Path run;

    private static Row letter(long line) {
        return new Row(List.of("line"), List.of(line));
    }

    private Path worker(int port) throws IOException {
        return Files.createDirectories(run.resolve(String.valueOf(port)));
    }

    private List<String> lines(int port) throws IOException {
        return Files.readAllLines(worker(port).resolve(DeadLetters.FILE_NAME));
    }

    @Test
    void allAreKeptOnceThroughReplaysRestartsAndOtherWorkers() throws IOException {
        int count = 36_399;
        DeadLetters first = new DeadLetters(worker(1), "parse");
        DeadLetters beside = new DeadLetters(worker(2), "parse");
        for (long line = 0; line < 30_000; line++) {
            first.keep(line, letter(line));
        }
        DeadLetters restarted = new DeadLetters(worker(1), "parse");
        for (long line = 29_000; line < count; line++) {
            (line % 2 == 0 ? restarted : beside).keep(line, letter(line));
            (line % 2 == 0 ? beside : restarted).keep(line, letter(line));
        }

        assertThat(Stream.concat(lines(1).stream(), lines(2).stream())
                        .map(line -> Long.valueOf(line.replaceAll("\\{\"line\":|,.*", "")))
                        .sorted())
                .isEqualTo(LongStream.range(0, count).boxed().toList());
    }

    @Test
    void twoCardsThatRejectOneRecordEachKeepIt() throws IOException {
        new DeadLetters(worker(1), "parse").keep(7, letter(7));
        new DeadLetters(worker(1), "store").keep(7, letter(7));

        assertThat(lines(1)).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void aFullFileRefusesRatherThanDrops() throws IOException {
        DeadLetters letters = new DeadLetters(worker(1), "parse", 60);
        letters.keep(1, letter(1));

        assertThatThrownBy(() -> letters.keep(2, letter(2)))
                .hasMessageContaining("is full, so the source is held back");
        Files.move(letters.file(), run.resolve("moved.log"));
        letters.keep(2, letter(2));
        assertThat(lines(1)).singleElement().asString().startsWith("{\"line\":2,");
    }
}
