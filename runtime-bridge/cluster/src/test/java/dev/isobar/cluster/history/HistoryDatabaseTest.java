package dev.isobar.cluster.history;

import static dev.isobar.cluster.history.Moments.START;
import static dev.isobar.cluster.history.Moments.TRENDS;
import static dev.isobar.cluster.history.Moments.at;
import static dev.isobar.cluster.history.Moments.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HistoryDatabaseTest {
    @TempDir
    Path home;

    private final List<Process> processes = new ArrayList<>();
    private Path folder;
    private Path file;
    private History history;

    @BeforeEach
    void open() {
        folder = home.resolve("history");
        file = folder.resolve("history.db");
        history = new History(folder);
    }

    @AfterEach
    void close() throws InterruptedException {
        history.close();
        killAll();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheUserCanReadIt() throws IOException {
        record(history, TRENDS, List.of(at(0)));

        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files)
                    .hasSize(4)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .endsWith("------"));
        }
    }

    @Test
    void twoProcessesWriteAtOnceAndKillingThemLosesNothingThatWasWritten() throws Exception {
        List<BufferedReader> outputs = List.of(scribble("one"), scribble("two"));
        for (int step = 0; step < 100; step++) {
            for (BufferedReader output : outputs) {
                assertThat(output.readLine()).isEqualTo(String.valueOf(step));
            }
        }
        assertThat(history.subjects()).hasSize(2);
        history.close();
        killAll();

        history = new History(folder);
        for (String name : List.of("one", "two")) {
            assertThat(history.after(HistoryKey.inSandbox(name), Instant.EPOCH, 100))
                    .hasSize(100);
        }
        assertIntact();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDiskThatTakesNoMoreIsReportedAndWhatWasWrittenStays() throws Exception {
        // In blocks of 512 bytes. SQLite's own library must still fit.
        BufferedReader output = scribble("one", "sh", "-c", "ulimit -f 3500; exec \"$@\"", "sh");
        int written = 0;
        String line = output.readLine();
        for (; line.matches("\\d+"); line = output.readLine()) {
            written++;
        }
        killAll();

        assertThat(line).contains("Nothing is being recorded", file.toString(), "full");
        assertThat(history.after(HistoryKey.inSandbox("one"), Instant.EPOCH, written))
                .hasSize(written)
                .isNotEmpty();
        assertIntact();
    }

    @Test
    void aNewerOneIsLeftAlone() throws Exception {
        record(history, TRENDS, List.of(at(0)));
        history.close();
        run("PRAGMA user_version = 2");

        assertRefusedAndUntouched("written by a newer Isobar (format 2)");
    }

    @Test
    void anotherProgramsDatabaseIsLeftAlone() throws Exception {
        Files.createDirectories(folder);
        run("CREATE TABLE visits (url)");

        assertRefusedAndUntouched("is not Isobar's history");
    }

    @Test
    void aDamagedOneIsLeftAloneUntilItIsMovedAway() throws Exception {
        record(history, TRENDS, LongStream.range(0, 20).mapToObj(Moments::at).toList());
        history.close();
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, 8192, bytes.length, (byte) 0x55);
        Files.write(file, bytes);

        assertRefusedAndUntouched("is damaged");

        Files.move(folder, home.resolve("damaged"));
        record(history, TRENDS, List.of(at(0)));
        assertThat(history.fault()).isEmpty();
        assertThat(history.subjects()).hasSize(1);
    }

    @Test
    void recordingDoesNotWaitForALockedFile() throws Exception {
        record(history, TRENDS, List.of(at(0)));
        try (Connection other = connect()) {
            new Sql(other).run("BEGIN IMMEDIATE");
            Recording recording = history.record(TRENDS);
            LongStream.range(1, 200).forEach(second -> recording.see(at(second)));
            assertThat(history.fault())
                    .hasValueSatisfying(fault -> assertThat(fault).contains("misses some moments"));
        }
        history.flush();

        assertThat(history.upTo(TRENDS, History.END_OF_TIME)
                        .orElseThrow()
                        .reading()
                        .takenAt())
                .isAfter(START);
    }

    private void assertRefusedAndUntouched(String reason) throws IOException {
        byte[] before = Files.readAllBytes(file);
        history = new History(folder);
        record(history, TRENDS, List.of(at(100)));

        assertThat(history.fault().orElseThrow()).contains(file.toString(), reason);
        assertThatThrownBy(history::subjects).hasMessageContaining(reason);
        assertThat(file).hasBinaryContent(before);
    }

    private void assertIntact() throws Exception {
        try (Connection connection = connect()) {
            assertThat(new Sql(connection).all("PRAGMA integrity_check", row -> row.getString(1)))
                    .containsExactly("ok");
        }
    }

    private void run(String statement) throws SQLException {
        try (Connection connection = connect()) {
            new Sql(connection).run(statement);
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    }

    private BufferedReader scribble(String name, String... wrapper) throws IOException {
        List<String> command = new ArrayList<>(List.of(wrapper));
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + Files.createDirectory(home.resolve(name)),
                "-cp",
                System.getProperty("java.class.path"),
                Scribbler.class.getName(),
                folder.toString(),
                name));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        processes.add(process);
        return process.inputReader();
    }

    private void killAll() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
    }
}
