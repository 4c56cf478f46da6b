package dev.isobar.components.tail;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Notes;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.format.TextFormat;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Reading;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TailSourceTest {
    @TempDir
    Path folder;

    /** Each write is a minute after the last, whatever the clock of the file system. */
    private Instant now = Instant.parse("2025-01-01T00:00:00Z");

    private String encoding = "UTF-8";
    private Duration lineEndWait = Duration.ofDays(1);
    private Format format = new TextFormat();

    private TailSource source(boolean fromBeginning) {
        return new TailSource(folder.resolve("a.log").toString(), fromBeginning, encoding, lineEndWait, format);
    }

    private Task task(String port) throws IOException {
        Notes notes = new Notes(Files.createDirectories(folder.resolve("logs").resolve(port)));
        return new Task("run", "tail", 0, 1, Secrets.NONE, true, Optional.of(notes));
    }

    /** It polls only when asked, so that nothing is read while the test moves files. */
    private Reading open(boolean fromBeginning, Task task, Source.Start start) {
        TailReader tail = new TailReader(source(fromBeginning), task, start);
        Queue<Source.Item> arrived = new ArrayDeque<>();
        return new Reading(new Source.Records() {
            @Override
            public Optional<Source.Item> next() throws IOException {
                try {
                    if (arrived.isEmpty()) {
                        arrived.addAll(tail.poll());
                    }
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                return Optional.of(arrived.isEmpty() ? new Source.Idle() : arrived.remove());
            }

            @Override
            public void commit(String split, long position) {
                tail.commit(split, position);
            }

            @Override
            public List<Source.Lag> lag(Map<String, Long> acked) throws IOException {
                return tail.lag(acked);
            }

            @Override
            public void close() throws IOException {
                tail.flushCommits(true);
                tail.close();
            }
        });
    }

    private Reading open(Source.Start start) {
        return open(true, Given.TASK, start);
    }

    private void touch(Path file) throws IOException {
        now = now.plusSeconds(60);
        Files.setLastModifiedTime(file, FileTime.from(now));
    }

    private void append(String text) throws IOException {
        touch(Files.writeString(folder.resolve("a.log"), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    }

    private void overwrite(String text) throws IOException {
        touch(Files.writeString(folder.resolve("a.log"), text));
    }

    private void append(int from, int until) throws IOException {
        append(String.join("\n", lines(from, until)) + "\n");
    }

    private static List<String> lines(int from, int until) {
        return IntStream.range(from, until).mapToObj(n -> "line " + n).toList();
    }

    private void rename(String from, String to) throws IOException {
        if (Files.exists(folder.resolve(from))) {
            Files.move(folder.resolve(from), folder.resolve(to));
        }
    }

    /** As logrotate does with delaycompress. */
    private void rotate(boolean keepingTimes) throws IOException {
        for (int count = 4; count >= 2; count--) {
            rename("a.log." + count + ".gz", "a.log." + (count + 1) + ".gz");
        }
        Path plain = folder.resolve("a.log.1");
        if (Files.exists(plain)) {
            Path packed = folder.resolve("a.log.2.gz");
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
                Files.copy(plain, out);
            }
            if (keepingTimes) {
                Files.setLastModifiedTime(packed, Files.getLastModifiedTime(plain));
            } else {
                touch(packed);
            }
            Files.delete(plain);
        }
        rename("a.log", "a.log.1");
        append("");
    }

    @Test
    void onlyWholeLinesAreEmittedAndBadOnesAreRejectedByNumber() throws Exception {
        append("\uFEFFone\r\n \ntw");
        try (Reading tail = open(Source.Start.CLEAN)) {
            assertThat(tail.untilCaughtUp(1).values()).containsExactly("one");
            append("ö\n" + "x".repeat(2_000_000) + "\nlast\n");
            assertThat(tail.untilCaughtUp(3).values()).containsExactly("one", "twö", "last");
            assertThat(tail.bads).extracting(Source.Bad::origin).containsExactly(new Origin("a.log", 4));
        }
    }

    @Test
    void renamedFilesAreReadToTheirEndsInOrderThoughTheyBeginAlike() throws Exception {
        append("same\nan earlier file\n");
        rename("a.log", "a.log-20241231");
        append("same\n");
        Source.Start saved;
        List<Source.Good> firstTime;
        try (Reading tail = open(Source.Start.CLEAN)) {
            saved = tail.untilCaughtUp(1).saved();
            append("unfinished");
            rename("a.log", "a.log-20250101");
            append("same\nbetween\n");
            rename("a.log", "a.log-20250102");
            append("same\n");
            assertThat(tail.untilCaughtUp(5).values()).containsExactly("same", "unfinished", "same", "between", "same");
            firstTime = tail.goods;
        }
        try (Reading tail = open(saved)) {
            assertThat(tail.until(() -> tail.goods.size() == 3).goods).isEqualTo(firstTime.subList(1, 4));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rotationsWithDelayedCompressionLoseNothingWhileItIsHeldUpOrDown(boolean keepingTimes) throws Exception {
        append(-10, 0);
        rotate(keepingTimes);
        append(0, 30_000);
        Source.Start saved;
        List<Source.Good> firstTime;
        try (Reading tail = open(Source.Start.CLEAN)) {
            saved = tail.until(() -> tail.goods.size() == 9_000).savedBefore(8_765);
            for (int first = 30_000; first < 33_000; first += 1_000) {
                rotate(keepingTimes);
                append(first, first + 1_000);
            }
            rotate(keepingTimes);
            assertThat(tail.untilCaughtUp(33_000).values()).isEqualTo(lines(0, 33_000));
            assertThat(tail.losses).isEmpty();
            firstTime = tail.goods;
        }
        try (Reading tail = open(saved)) {
            assertThat(tail.untilCaughtUp(33_000 - 8_765).goods).isEqualTo(firstTime.subList(8_765, 33_000));
            assertThat(tail.losses).isEmpty();
        }
    }

    @Test
    void aLogThatWasEmptyAtTheStartIsReadFromItsFirstFile() throws Exception {
        append("old\n");
        rotate(true);
        Source.Start saved;
        try (Reading tail = open(false, Given.TASK, Source.Start.CLEAN)) {
            saved = tail.untilCaughtUp(0).saved();
        }
        for (int line = 0; line < 2; line++) {
            append(line, line + 1);
            rotate(true);
        }
        try (Reading tail = open(saved)) {
            assertThat(tail.untilCaughtUp(2).values()).isEqualTo(lines(0, 2));
        }
    }

    @Test
    void whatIsGoneIsALossAndTheRestIsRead() throws Exception {
        append(0, 2);
        Source.Start saved;
        try (Reading tail = open(Source.Start.CLEAN)) {
            saved = tail.untilCaughtUp(2).saved();
            for (int line = 2; line < 5; line++) {
                append(line, line + 1);
                rotate(true);
            }
            Files.delete(folder.resolve("a.log.3.gz"));
            Files.delete(folder.resolve("a.log.2.gz"));
            assertThat(tail.untilCaughtUp(4).values()).containsExactly("line 0", "line 1", "line 2", "line 4");
            assertThat(tail.losses).singleElement().asString().contains("being read and a.log.1 are lost");
        }
        try (Reading tail = open(saved)) {
            assertThat(tail.untilCaughtUp(1).values()).containsExactly("line 4");
            assertThat(tail.losses).singleElement().asString().contains("Any lines after line 2 are lost");
        }
    }

    @Test
    void onlyAnUnreadFileInAnotherCompressionIsALoss() throws Exception {
        append("one\n");
        try (Reading tail = open(Source.Start.CLEAN)) {
            tail.untilCaughtUp(1);
            Files.delete(folder.resolve("a.log"));
            touch(Files.writeString(folder.resolve("a.log.3.xz"), "the one that was read"));
            touch(Files.writeString(folder.resolve("a.log.2.xz"), "the next"));
            append("three\n");
            rename("a.log", "a.log.1");
            assertThat(tail.untilCaughtUp(2).values()).containsExactly("one", "three");
            assertThat(tail.losses).singleElement().asString().contains("a.log.2.xz are lost");
        }
    }

    @Test
    void aFileThatIsCopiedAndTruncatedLosesNothingEvenIfItGrowsBackFirst() throws Exception {
        append("one\n");
        try (Reading tail = open(Source.Start.CLEAN)) {
            tail.untilCaughtUp(1);
            append("two\n");
            touch(Files.copy(folder.resolve("a.log"), folder.resolve("a.log-20240331")));
            overwrite("three, and longer\n");
            assertThat(tail.untilCaughtUp(3).values()).containsExactly("one", "two", "three, and longer");
            assertThat(tail.losses).isEmpty();
            overwrite("four\n");
            assertThat(tail.untilCaughtUp(4).values()).hasSize(4).endsWith("four");
            assertThat(tail.losses).singleElement().asString().contains("no rotated file has what it held");
        }
    }

    @Test
    void withNoStoreARestartGoesOnFromTheFirstLineThatWasNotAcked() throws Exception {
        append("old\n");
        try (Reading tail = open(false, task("6700"), Source.Start.CLEAN)) {
            tail.untilCaughtUp(0);
            append("acked\npending\nacked too\n");
            tail.commit(tail.untilCaughtUp(3).savedBefore(1));
        }
        append("new\n");
        rotate(true);
        try (Reading tail = open(false, task("6701"), Source.Start.CLEAN)) {
            assertThat(tail.untilCaughtUp(3).values()).containsExactly("pending", "acked too", "new");
        }
    }

    @Test
    void withAStoreNothingIsNotedAndARereadStartsAtTheBeginning() throws Exception {
        append("old\n");
        try (Reading tail = open(false, task("6700"), new Source.Start(Map.of(), true, true))) {
            assertThat(tail.untilCaughtUp(1).values()).containsExactly("old");
            tail.commit(tail.saved());
        }
        assertThat(folder.resolve("logs/6700")).isEmptyDirectory();
    }

    @Test
    void aMissingFileIsReportedAndThenReadFromItsFirstLine() throws Exception {
        try (Reading tail = Reading.of(source(false))) {
            assertThat(tail.until(() -> !tail.outages.isEmpty()).outages.get(0)).startsWith("There is no file");
            append("first\n");
            assertThat(tail.untilCaughtUp(1).values()).containsExactly("first");
        }
    }

    @Test
    void aLogInAnotherEncodingIsReadOnceThatIsChosen() throws Exception {
        Files.writeString(folder.resolve("a.log"), "Köln\nBonn\n", ISO_8859_1);
        try (Reading tail = open(Source.Start.CLEAN)) {
            assertThat(tail.untilCaughtUp(1).values()).containsExactly("Bonn");
            assertThat(tail.bads).extracting(Source.Bad::reason).containsExactly("it is not UTF-8 text");
        }
        encoding = "ISO-8859-1";
        try (Reading tail = open(Source.Start.CLEAN)) {
            assertThat(tail.untilCaughtUp(2).values()).containsExactly("Köln", "Bonn");
        }
    }

    @Test
    void aLastLineWithNoEndIsEmittedOnceAndIsTheSameAfterARestartThoughItWentOn() throws Exception {
        lineEndWait = Duration.ZERO;
        append("one\ntwo");
        Source.Start saved;
        List<Source.Good> firstTime;
        try (Reading tail = open(Source.Start.CLEAN)) {
            tail.untilCaughtUp(2);
            append("\nthr");
            saved = tail.untilCaughtUp(3).savedBefore(2);
            append("ee\nfour\n");
            assertThat(tail.untilCaughtUp(4).values()).containsExactly("one", "two", "thr", "four");
            assertThat(tail.bads).extracting(Source.Bad::text).containsExactly("three");
            firstTime = tail.goods;
        }
        try (Reading tail = open(saved)) {
            assertThat(tail.untilCaughtUp(2).goods).isEqualTo(firstTime.subList(2, 4));
            assertThat(tail.bads).extracting(Source.Bad::text).containsExactly("three");
        }
    }

    @Test
    void anUnfinishedJsonObjectIsWaitedFor() throws Exception {
        lineEndWait = Duration.ZERO;
        format = JsonFormat.of(Field.of("s", "string"));
        append("{\"s\":\"a\"}\n{\"s\":\"b");
        try (Reading tail = open(Source.Start.CLEAN)) {
            tail.untilCaughtUp(1);
            append("c\"}");
            assertThat(tail.untilCaughtUp(2).values()).containsExactly("a", "bc");
            assertThat(tail.bads).isEmpty();
        }
    }

    @Test
    void lagCountsTheUnackedAndUnreadBytesAcrossARotation() throws Exception {
        append("one\ntwo\n");
        try (Reading reading = open(Source.Start.CLEAN).untilCaughtUp(2)) {
            assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("a.log", 0L));
            assertThat(reading.lag(reading.savedBefore(1))).isEqualTo(Map.of("a.log", 4L));

            append("three\n");
            Files.move(folder.resolve("a.log"), folder.resolve("a.log.1"));
            append("four\nno end");
            assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("a.log", 17L));

            reading.untilCaughtUp(4);
            assertThat(reading.lag(reading.savedBefore(2))).isEqualTo(Map.of("a.log", 11L));
            assertThat(reading.lag(reading.saved())).isEqualTo(Map.of("a.log", 0L));
        }
    }
}
