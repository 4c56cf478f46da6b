package dev.isobar.components.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.isobar.api.Field;
import dev.isobar.api.Source;
import dev.isobar.api.Type;
import dev.isobar.components.testing.Given;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileResumeTest {
    private static final long FIRST = 1_234_567;

    @TempDir
    Path folder;

    private final List<Long> values = new ArrayList<>();
    private final List<String> losses = new ArrayList<>();

    private static List<Long> numbers(long from, long count) {
        return LongStream.range(from, from + count).boxed().toList();
    }

    private static String csv(long from, long count) {
        return numbers(from, count).stream().map(n -> n + "\n").collect(Collectors.joining("", "n\n", ""));
    }

    private Path file() {
        return folder.resolve("in.csv");
    }

    private FileSource source(String text) throws IOException {
        return FileSource.of(InputFile.onDisk(Files.writeString(file(), text).toString()))
                .reading(Field.of("n", Type.LONG));
    }

    private static Source.Start at(long position, Source source) throws IOException {
        try (Source.Records records = source.open(Given.TASK, Source.Start.CLEAN)) {
            String cursor = ((Source.Splits) records.next().orElseThrow())
                    .splits()
                    .get(0)
                    .next()
                    .cursor();
            return new Source.Start(Map.of(Source.ONLY_SPLIT, new Source.Offset(position, cursor)), false);
        }
    }

    /** Until there are so many values in all, or to the end. */
    private void read(Source.Records records, int count) throws IOException {
        for (Source.Item item; values.size() < count && (item = records.next().orElse(null)) != null; ) {
            if (item instanceof Source.Good good) {
                values.add((Long) good.values().get(0));
            } else if (item instanceof Source.Loss loss) {
                losses.add(loss.message());
            }
            assertThat(item).isNotInstanceOf(Source.Bad.class);
        }
    }

    private void readAll(Source source, Source.Start start) throws IOException {
        try (Source.Records records = source.open(Given.TASK, start)) {
            read(records, Integer.MAX_VALUE);
        }
    }

    @Test
    void anyNumberOfTasksGoOnAtAPositionAndAnswerIdleOnTheWay() throws IOException {
        FileSource source = source(csv(FIRST, 20_000));
        Source.Start start = at(19_001, source);
        Files.setLastModifiedTime(file(), FileTime.fromMillis(0));
        Map<Long, Object> read = new TreeMap<>();
        for (int task = 0; task < 3; task++) {
            try (Source.Records records = source.open(Given.task(task, 3), start)) {
                assertThat(records.next())
                        .contains(new Source.Splits(List.of(new Source.Split(Source.ONLY_SPLIT, start.only(), false))));
                assertThat(records.next()).contains(new Source.Idle());
                for (Source.Item item; (item = records.next().orElse(null)) != null; ) {
                    if (item instanceof Source.Good good) {
                        assertThat(read.put(good.position(), good.values().get(0)))
                                .isNull();
                    }
                }
            }
        }
        assertThat(List.copyOf(read.keySet())).isEqualTo(numbers(19_001, 999));
        assertThat(List.copyOf(read.values())).isEqualTo(numbers(FIRST + 19_001, 999));
    }

    @Test
    void aLoopGoesOnInALatePassWithoutReadingThoseBefore() throws IOException {
        FileSource source = source(csv(0, 10)).looping();
        try (Source.Records records = source.open(Given.TASK, at(7_000_000_000_008L, source))) {
            read(records, 3);
            assertThat(((Source.Good) records.next().orElseThrow()).position()).isEqualTo(7_000_000_000_011L);
        }
        assertThat(values).containsExactly(8L, 9L, 0L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"n\n1\n2\n4", "n\n1\n", "", "n\n1\n2\n34\n"})
    void aFileThatHasChangedIsNotResumed(String changed) throws IOException {
        FileSource source = source("n\n1\n2\n3");
        Source.Start start = at(1, source);
        Files.writeString(file(), changed);

        assertThatThrownBy(() -> readAll(source, start))
                .hasMessageStartingWith(file() + " has changed")
                .hasMessageEndingWith("start fresh");
        assertThat(values).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2 * FileSnapshot.BLOCK_BYTES + 7, Integer.MAX_VALUE})
    void aFileThatIsOverwrittenOrCutInMidRunIsAnErrorAndGivesNoWrongValue(int keptBytes) throws IOException {
        String text = csv(FIRST, 20_000);
        try (Source.Records records = source(text).open(Given.TASK, Source.Start.CLEAN)) {
            read(records, 2_000);
            Files.writeString(
                    file(), keptBytes > text.length() ? csv(2 * FIRST, 20_000) : text.substring(0, keptBytes));

            assertThatThrownBy(() -> read(records, Integer.MAX_VALUE)).hasMessageContaining("in.csv has changed");
        }
        assertThat(values).hasSizeLessThan(20_000).isEqualTo(numbers(FIRST, values.size()));
    }

    @Test
    void aFileThatIsReplacedAfterItsLastBlockWasReadIsAnErrorToo() throws IOException {
        try (Source.Records records = source(csv(0, 10)).open(Given.TASK, Source.Start.CLEAN)) {
            read(records, 2);
            Files.move(
                    Files.writeString(folder.resolve("new"), csv(10, 10)), file(), StandardCopyOption.REPLACE_EXISTING);

            assertThatThrownBy(() -> read(records, Integer.MAX_VALUE)).hasMessageContaining("in.csv has changed");
        }
    }

    @Test
    void aLastLineThatWasStillBeingWrittenIsNotEmitted() throws IOException {
        try (Source.Records records = source("n\n1\n123456").open(Given.TASK, Source.Start.CLEAN)) {
            records.next();
            Files.writeString(file(), "7\n", StandardOpenOption.APPEND);

            assertThatThrownBy(() -> read(records, Integer.MAX_VALUE)).hasMessageContaining("in.csv has changed");
        }
        assertThat(values).doesNotContain(123_456L);
    }

    @Test
    void aLoopKeepsToTheRecordsThatItBeganWith() throws IOException {
        try (Source.Records records = source(csv(0, 2)).looping().open(Given.TASK, Source.Start.CLEAN)) {
            read(records, 1);
            Files.writeString(file(), "2\n", StandardOpenOption.APPEND);
            read(records, 6);
        }
        assertThat(values).containsExactly(0L, 1L, 0L, 1L, 0L, 1L);
        assertThat(losses).hasSize(1);
    }

    @Test
    void whatIsAddedToAFileIsReportedAndNotReadWithOrWithoutARestart() throws IOException {
        FileSource source = source(csv(0, 4));
        Source.Start start = at(2, source);
        try (Source.Records records = source.open(Given.TASK, Source.Start.CLEAN)) {
            read(records, 2);
            Files.writeString(file(), "4\n", StandardOpenOption.APPEND);
            read(records, Integer.MAX_VALUE);
        }
        readAll(source, start);

        assertThat(values).containsExactly(0L, 1L, 2L, 3L, 2L, 3L);
        assertThat(losses).hasSize(2).allMatch(loss -> loss.startsWith("in.csv has grown"));
    }

    @Test
    void lagIsTheBytesAfterTheAckedRecordToTheBlock() throws IOException {
        try (Source.Records records = source(csv(FIRST, 100_000)).open(Given.TASK, Source.Start.CLEAN)) {
            read(records, Integer.MAX_VALUE);

            for (long acked : List.of(0L, 30_000L, 99_999L)) {
                assertThat(records.lag(Map.of(Source.ONLY_SPLIT, acked)).get(0).amount())
                        .isPositive()
                        .isCloseTo(8 * (100_000 - acked), within((long) FileSnapshot.BLOCK_BYTES));
            }
            assertThat(records.lag(Map.of(Source.ONLY_SPLIT, 100_000L)))
                    .containsExactly(new Source.Lag(Source.ONLY_SPLIT, "in.csv", 0, Source.Lag.Unit.BYTES));
        }
    }
}
