package dev.isobar.components.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.api.Source;
import dev.isobar.components.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class FolderReaderTest {
    @TempDir
    Path folder;

    private long nanos;

    /** Plays the engine: it acks each record at once, and saves the offset when told to. */
    private final class Run implements AutoCloseable {
        final Map<Long, String> records = new LinkedHashMap<>();
        final List<String> reports = new ArrayList<>();
        final FolderReader reader;
        Source.Offset reached;
        Source.Offset saved;
        boolean ended;
        boolean caughtUp;

        Run(FileSource source, Source.Offset from) throws IOException {
            reader = new FolderReader(source, from, () -> nanos);
            reached = from;
            saved = from;
        }

        Run steps(int count, boolean saving) throws IOException {
            for (int i = 0; i < count && !ended; i++) {
                nanos += 300_000_000;
                take(reader.next().orElse(null));
                if (saving) {
                    saved = reached;
                    reader.commit(Source.ONLY_SPLIT, saved.position());
                }
            }
            return this;
        }

        private void take(Source.Item item) {
            ended = item == null;
            if (item instanceof Source.Splits splits) {
                caughtUp = splits.splits().get(0).caughtUp();
                Source.Offset next = splits.splits().get(0).next();
                reached = new Source.Offset(Math.max(reached.position(), next.position()), next.cursor());
            } else if (item instanceof Source.Good good) {
                read(good.position(), good.values().get(0).toString());
            } else if (item instanceof Source.Bad bad) {
                read(bad.position(), bad.origin().source() + ": " + bad.reason());
            } else if (item instanceof Source.Loss loss) {
                reports.add(loss.message());
            } else if (item instanceof Source.Outage outage) {
                reports.add(outage.failure().getMessage());
            }
        }

        private void read(long position, String record) {
            assertThat(position).isGreaterThanOrEqualTo(reached.position());
            records.put(position, record);
            reached = new Source.Offset(position + 1, reached.cursor());
        }

        @Override
        public void close() throws IOException {
            reader.close();
        }
    }

    private FileSource source(String path, String type) {
        return FileSource.of(InputFile.onDisk(folder + "/" + path)).reading(Field.of("v", type));
    }

    private Run start(FileSource source) throws IOException {
        return new Run(source, Source.Start.CLEAN.only());
    }

    private void put(String name, String... values) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), "v\n" + String.join("\n", values) + "\n");
    }

    private List<String> readAll(FileSource source) throws IOException {
        try (Run run = start(source).steps(100, true)) {
            return List.copyOf(run.records.values());
        }
    }

    /** Root may read any file, so there the test runs in a JVM that has given up that right. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void anUnreadableFileInAWatchedFolderHoldsUpNoOtherAndIsReadOnceItCanBe(@TempDir Path output) throws Exception {
        if (Programs.isRoot()) {
            Programs.run(
                    output,
                    List.of(
                            Programs.find("setpriv").toString(),
                            "--bounding-set=-dac_override,-dac_read_search",
                            "--inh-caps=-all",
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            FolderReaderTest.class.getName(),
                            folder.toString()));
        } else {
            watchAnUnreadableFile();
        }
    }

    public static void main(String[] arguments) throws IOException {
        FolderReaderTest test = new FolderReaderTest();
        test.folder = Path.of(arguments[0]);
        test.watchAnUnreadableFile();
    }

    private void watchAnUnreadableFile() throws IOException {
        put("1.csv", "locked");
        put("2.csv", "open");
        put("closed/3.csv", "inside");
        Path locked = Files.setPosixFilePermissions(folder.resolve("1.csv"), Set.of());
        Path closed = Files.setPosixFilePermissions(folder.resolve("closed"), Set.of());
        try (Run run = start(source("", "string").watching()).steps(200, true)) {
            assertThat(run.records.values()).containsExactly("open");
            assertThat(run.reports)
                    .containsExactly("1.csv cannot be read, and is tried again until it can: permission is denied");

            Files.setPosixFilePermissions(locked, PosixFilePermissions.fromString("rw-------"));
            assertThat(run.steps(100, true).records.values()).containsExactly("open", "locked");
            assertThat(run.caughtUp).isTrue();
        } finally {
            Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rwx------"));
        }
    }

    @Test
    void filesAreReadInTheOrderOfTheirNames() throws IOException {
        for (String name :
                List.of("day-10.csv", "day-9.csv", "other.csv", "deep/er/day-1.csv", ".hidden.csv", "day-2.csv.part")) {
            put(name, name);
        }

        assertThat(readAll(source("", "string"))).containsExactly("day-9.csv", "day-10.csv", "other.csv");
        assertThat(readAll(source("day-?.csv", "string"))).containsExactly("day-9.csv");
        assertThat(readAll(source("**/day-*", "string")))
                .containsExactly("day-9.csv", "day-10.csv", "deep/er/day-1.csv");
        assertThat(readAll(source("day-*.csv", "string").looping())).startsWith("day-9.csv", "day-10.csv", "day-9.csv");
        assertThatThrownBy(() -> readAll(source("*.tsv", "string")))
                .hasMessageStartingWith("There is no file to read in");
    }

    @Test
    void theFilesOfAFolderShareTheirConventions() throws IOException {
        put("1.csv", "01/02/2024");
        put("2.csv", "13/02/2024");

        assertThat(readAll(source("", "date"))).containsExactly("2024-02-01", "2024-02-13");
    }

    @Test
    void aRestartKeepsToTheFilesThatTheRunBeganWithAndRefusesOneThatChanged() throws IOException {
        put("b.csv", "1", "2");
        put("c.csv", "3");
        FileSource source = source("", "long");
        Source.Offset saved;
        try (Run run = start(source)) {
            while (run.records.isEmpty()) {
                run.steps(1, true);
            }
            saved = run.saved;
        }
        put("a.csv", "9");

        try (Run run = new Run(source, saved).steps(100, true)) {
            assertThat(run.records.values()).containsExactly("2", "3");
            assertThat(run.ended).isTrue();
        }
        put("c.csv", "4");
        try (Run run = new Run(source, saved)) {
            assertThatThrownBy(() -> run.steps(100, true)).hasMessageContaining("c.csv has changed");
        }
    }

    @Test
    void throughAnyCrashesEachRecordOfAWatchedFolderHasOnePosition() throws IOException {
        for (int seed = 0; seed < 30; seed++) {
            Random random = new Random(seed);
            FileSource source = source(seed + "/*.csv", "string").watching();
            List<String> written = new ArrayList<>();
            Map<Long, String> applied = new HashMap<>();
            Source.Offset saved = Source.Start.CLEAN.only();
            for (int round = 0; round <= 8; round++) {
                String name = random.nextInt(100) + "-" + round;
                put(seed + "/" + name + ".csv", name + "a", name + "b");
                Collections.addAll(written, name + "a", name + "b");
                try (Run run = new Run(source, saved)) {
                    run.steps(round == 8 ? 200 : random.nextInt(25), true).steps(random.nextInt(25), false);
                    run.records.forEach(
                            (position, record) -> assertThat(applied.computeIfAbsent(position, unused -> record))
                                    .isEqualTo(record));
                    saved = run.saved;
                }
            }

            assertThat(applied.values()).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(written);
        }
    }

    @Test
    void aWatchedFileIsReadOnceItHasStoppedGrowingAndNeverAgain() throws IOException {
        try (Run run = start(source("in", "long").watching())) {
            run.steps(20, true);
            for (int i = 1; i <= 10; i++) {
                put("in/a.csv", "1".repeat(i));
                run.steps(4, true);
            }
            assertThat(run.steps(20, true).records.values()).containsExactly("1111111111");

            put("in/a.csv", "2");
            assertThat(run.steps(30, true).records).hasSize(1);
            assertThat(run.reports)
                    .satisfiesExactly(
                            first -> assertThat(first).startsWith("There is no folder"),
                            second -> assertThat(second).startsWith("a.csv has changed since it was read"));

            Files.delete(folder.resolve("in/a.csv"));
            run.steps(10, true);
            put("in/a.csv", "3");
            assertThat(run.steps(30, true).records.values()).containsExactly("1111111111", "3");
        }
    }

    @Test
    void aWatchedFolderHasCaughtUpOnlyWhileNoFileIsBeingRead() throws IOException {
        try (Run run = start(source("", "long").watching())) {
            assertThat(run.steps(5, true).caughtUp).isTrue();

            put("a.csv", "1", "2");
            while (run.records.isEmpty()) {
                run.steps(1, true);
            }
            assertThat(run.caughtUp).isFalse();

            assertThat(run.steps(10, true).caughtUp).isTrue();
        }
    }

    @Test
    void aBadFileInAWatchedFolderIsRejectedAndHoldsUpNoOther() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "w\n1\n");
        put("b.csv", "2");

        assertThat(readAll(source("", "long").watching()))
                .satisfiesExactly(
                        first -> assertThat(first)
                                .startsWith(
                                        "a.csv: the rest of the file is not read: a.csv:1: the header has no column v"),
                        second -> assertThat(second).isEqualTo("2"));
    }

    @Test
    void eachFileThatIsLeftHasItsLag() throws IOException {
        Files.writeString(folder.resolve("a.csv"), "v\n1\n");
        Files.writeString(folder.resolve("b.csv"), "v\n2\n3\n");
        try (Run run = start(source("*.csv", "long"))) {
            while (run.records.size() < 2) {
                run.steps(1, true);
            }
            assertThat(run.reader.lag(Map.of(
                            Source.ONLY_SPLIT, run.records.keySet().iterator().next())))
                    .extracting(lag -> lag.name() + " " + lag.amount())
                    .containsExactly("a.csv 4", "b.csv 6");

            run.steps(100, true);
            assertThat(run.reader.lag(Map.of(Source.ONLY_SPLIT, run.reached.position())))
                    .extracting(Source.Lag::amount)
                    .containsExactly(0L);
        }
    }
}
