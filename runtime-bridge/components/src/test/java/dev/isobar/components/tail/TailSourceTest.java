package dev.isobar.components.tail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Notes;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.Decoder;
import dev.isobar.components.service.Subscription;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TailSourceTest {
    @TempDir
    Path folder;

    private TailSource source(boolean fromBeginning) {
        return new TailSource(folder.resolve("a.log").toString(), fromBeginning, Decoder.text());
    }

    private Task task(String port) throws IOException {
        Notes notes = new Notes(Files.createDirectories(folder.resolve("logs").resolve(port)));
        return new Task("run", "tail", 0, 1, Secrets.NONE, true, Optional.of(notes));
    }

    private void append(String file, String text) throws IOException {
        Files.writeString(folder.resolve(file), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private void rename(String to, int age) throws IOException {
        Files.setLastModifiedTime(
                Files.move(folder.resolve("a.log"), folder.resolve(to)),
                FileTime.from(Instant.now().minusSeconds(age)));
    }

    /** Polls by hand, so that nothing is read while the test moves files. */
    private static List<Object> lines(Subscription tail, int count) throws Exception {
        List<Object> lines = new ArrayList<>();
        while (lines.size() < count) {
            tail.poll()
                    .forEach(item -> lines.add(
                            item instanceof Source.Good good ? good.values().get(0) : ((Source.Bad) item).origin()));
        }
        return lines;
    }

    @Test
    void onlyWholeLinesAreEmittedAndBadOnesAreRejectedByNumber() throws Exception {
        append("a.log", "\uFEFFone\r\n\ntw");
        try (Subscription tail = source(true).subscribe(Given.TASK, Source.Start.CLEAN)) {
            assertThat(lines(tail, 1)).containsExactly("one");
            append("a.log", "ö\n" + "x".repeat(2_000_000) + "\nlast\n");
            assertThat(lines(tail, 3)).containsExactly("twö", new Origin("a.log", 4), "last");
        }
    }

    @Test
    void renamedFilesAreReadToTheirEndsInOrder() throws Exception {
        append("a.log", "same\n");
        try (Subscription tail = source(true).subscribe(Given.TASK, Source.Start.CLEAN)) {
            assertThat(lines(tail, 1)).containsExactly("same");
            append("a.log", "unfinished");
            rename("a.log.2", 20);
            append("a.log", "between\n");
            rename("a.log.1", 10);
            append("a.log", "same\n");
            append("a.log.3.gz", "compressed\n");
            assertThat(lines(tail, 3)).containsExactly("unfinished", "between", "same");
        }
    }

    @Test
    void aFileThatIsCopiedAndTruncatedLosesNothingEvenIfItGrowsBackFirst() throws Exception {
        append("a.log", "one\n");
        try (Subscription tail = source(true).subscribe(Given.TASK, Source.Start.CLEAN)) {
            assertThat(lines(tail, 1)).containsExactly("one");
            append("a.log", "two\n");
            Files.copy(folder.resolve("a.log"), folder.resolve("a.log-20240331"));
            Files.writeString(folder.resolve("a.log"), "three, and longer\n");
            assertThat(lines(tail, 2)).containsExactly("two", "three, and longer");
            Files.writeString(folder.resolve("a.log"), "four\n");
            assertThat(lines(tail, 1)).containsExactly("four");
        }
    }

    @Test
    void aMissingFileIsReportedAndThenReadFromItsFirstLine() throws Exception {
        try (Source.Records records = source(false).open(Given.TASK, Source.Start.CLEAN)) {
            assertThat(((Source.Outage) Await.items(records, 1).get(0)).failure())
                    .hasMessageStartingWith("There is no file");
            append("a.log", "first\n");
            assertThat(Await.values(records, 1)).containsExactly("first");
        }
    }
}
