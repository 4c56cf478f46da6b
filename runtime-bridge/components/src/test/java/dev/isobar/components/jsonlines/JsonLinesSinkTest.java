package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.TransactionalWriter;
import dev.isobar.api.Task;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.SinkContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class JsonLinesSinkTest {
    private Path file;
    private boolean repeatable = true;
    private boolean trial = true;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("out.jsonl");
    }

    private Sink.Writer open(String run) throws IOException {
        return new JsonLinesSink(file.toString(), repeatable)
                .open(new Task(run, "", 0, 1, Secrets.NONE, trial, Optional.empty()));
    }

    private void write(String run, long... numbers) throws IOException {
        try (Sink.Writer writer = open(run)) {
            for (long number : numbers) {
                writer.write(List.of(new Row(List.of("n"), List.of(number))));
            }
        }
    }

    private void commit(String run, String name, long batch, long number) throws IOException {
        try (TransactionalWriter writer = (TransactionalWriter) open(run)) {
            writer.claim(name);
            writer.commit(batch, SinkContract.rows(number, number));
        }
    }

    private long lastBatch(String run, String name) throws IOException {
        try (TransactionalWriter writer = (TransactionalWriter) open(run)) {
            return writer.claim(name);
        }
    }

    private Path receipt() {
        return file.resolveSibling(".out.jsonl.isobar");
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
    void aRollbackGetsBackTheRowsThatALaterRunReplaced() throws IOException {
        trial = false;
        write("older", 0);
        commit("good", "task", 7, 1);
        write("bad", 2);
        assertThat(file).hasContent("{\"n\":2}\n");

        assertThat(lastBatch("good", "task")).isEqualTo(7);
        write("good", 3);

        assertThat(file).hasContent("{\"n\":1}\n{\"n\":3}\n");
        OwnedFile.checkReplaceable(file);
        try (Stream<Path> files = Files.list(file.getParent())) {
            assertThat(files.filter(other -> !other.equals(file) && !other.equals(receipt())))
                    .map(Files::readString)
                    .containsExactly("{\"n\":2}\n");
        }
    }

    @Test
    void aRollbackThatCrashedBeforeItsRowsWereBackGoesOn() throws IOException {
        trial = false;
        write("good", 1);
        String ofGood = Files.readString(receipt());
        write("bad", 2);
        Files.writeString(file, "");
        Files.writeString(receipt(), ofGood);

        write("good", 3);

        assertThat(file).hasContent("{\"n\":1}\n{\"n\":3}\n");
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
    void aBatchThatIsCutShortAtAnyByteIsCutOffAndNotCounted() throws IOException {
        commit("a", "task", 1, 1);
        String committed = Files.readString(file);
        String batch = "{\"n\":2}\n";
        String announced = Receipt.parse(Files.readString(receipt()), committed.length())
                .orElseThrow()
                .withPending(batch.length())
                .text();

        for (int written = 0; written <= batch.length(); written++) {
            Files.writeString(receipt(), announced);
            Files.writeString(file, committed + batch.substring(0, written));
            OwnedFile.checkReplaceable(file);
            assertThat(lastBatch("a", "task")).isEqualTo(1);
            assertThat(file).hasContent(committed);
        }
    }

    @Test
    void aWriterThatIsKilledLeavesExactlyTheBatchesThatItsSuccessorIsToldOf() throws Exception {
        Process writer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Endless.class.getName(),
                        file.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        FutureTask<Long> successor = new FutureTask<>(() -> lastBatch("a", "task"));
        try {
            assertThat(writer.getInputStream().read()).isEqualTo('!');
            Thread waiting = new Thread(successor);
            waiting.start();
            Await.until(() -> assertThat(waiting.getState()).isEqualTo(Thread.State.TIMED_WAITING));
        } finally {
            writer.destroyForcibly();
        }
        long last = successor.get();
        assertThat(last).isPositive();
        assertThat(Files.readAllLines(file))
                .isEqualTo(SinkContract.numbers(1, last * 100).stream()
                        .map(n -> "{\"n\":" + n + "}")
                        .toList());
    }

    /** Commits batches of 100 rows until it is killed. */
    static final class Endless {
        private Endless() {}

        public static void main(String[] arguments) throws IOException {
            TransactionalWriter writer =
                    (TransactionalWriter) new JsonLinesSink(arguments[0], true).open(Task.alone("a"));
            writer.claim("task");
            for (long batch = 1; !System.out.checkError(); batch++) {
                writer.commit(batch, SinkContract.rows(batch * 100 - 99, batch * 100));
                System.out.print('!');
            }
        }
    }

    @Test
    void eachNameKeepsItsLastBatchForAsLongAsTheRunLasts() throws IOException {
        for (int n = 1; n <= 60; n++) {
            commit("a", "x".repeat(190) + n, 100_000_000_000_000_000L + n, n);
        }
        assertThat(lastBatch("a", "x".repeat(190) + 20)).isEqualTo(100_000_000_000_000_020L);
        assertThat(Files.readAllLines(file)).hasSize(60);
        assertThat(Files.size(receipt())).isLessThan(Receipt.MAX_BYTES - 1_000);

        Files.delete(file);
        assertThat(lastBatch("a", "x".repeat(190) + 60))
                .as("after the user has taken the file away")
                .isEqualTo(100_000_000_000_000_060L);
        assertThat(lastBatch("b", "x".repeat(190) + 60)).isZero();
    }

    @Test
    void whatTheUserAppendedIsNotTakenForAnUncommittedTail() throws IOException {
        commit("a", "task", 1, 1);
        Files.writeString(file, "note\n", StandardOpenOption.APPEND);
        commit("a", "task", 2, 2);
        assertThat(file).hasContent("{\"n\":1}\nnote\n{\"n\":2}\n");
        assertThatThrownBy(() -> write("b", 3)).hasMessageContaining("did not write");
    }

    @Test
    void aRunThatWasEndlessAtAnyTimeIsKept() throws IOException {
        write("a", 1);
        repeatable = false;
        write("a", 2);
        repeatable = true;
        write("a", 3);
        write("b", 4);
        assertThat(file.getParent()).isDirectoryContaining("regex:.*out\\.\\d{8}-\\d{6}\\.jsonl");
    }

    @Test
    void theReceiptsOfTheFirstVersionAreRead() throws IOException {
        String first = "isobar 1 %s000000000000000008 85be1193 000000000000000016 be98c645 old-1-1\n";
        for (String content : List.of("{\"n\":1}\n", "{\"n\":1}\n{\"n\":2}\n")) {
            Files.writeString(file, content);
            Files.writeString(receipt(), first.formatted(""));
            write("new", 3);
            assertThat(file).hasContent("{\"n\":3}\n");
        }
        assertThat(file.getParent()).isDirectoryNotContaining("glob:**/out.*.jsonl");

        Files.writeString(file, "{\"n\":1}\n{\"n\":2}\n");
        Files.writeString(receipt(), first.formatted("kept "));
        write("new", 3);
        assertThat(file.getParent()).isDirectoryContaining("glob:**/out.*.jsonl");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDeviceHasAPlainWriter() throws IOException {
        file = Path.of("/dev/null");
        try (Sink.Writer writer = open("a")) {
            assertThat(writer).isNotInstanceOf(TransactionalWriter.class);
            assertThat(writer.write(SinkContract.rows(1, 2))).isEmpty();
        }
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
            assertThatThrownBy(() -> OwnedFile.open(file, Task.alone("b"), true, new byte[0], Duration.ZERO))
                    .isInstanceOf(OwnedFile.BusyException.class);
        }
        assertThat(file).hasContent("{}\n");
    }
}
