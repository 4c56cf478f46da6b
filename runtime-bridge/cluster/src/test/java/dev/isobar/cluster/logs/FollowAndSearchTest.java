package dev.isobar.cluster.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.cluster.rest.RestCluster;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FollowAndSearchTest {
    private final ViewerFiles files = new ViewerFiles();
    private ReplayServer ui;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.running().logs(files);
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    private Logs logs(boolean remote) {
        return remote
                ? RestCluster.at(ui.address()).logs()
                : new Logs(new DiskLogs(folder, folder.resolve("daemon.log"), "localhost"));
    }

    private void write(String name, String... entries) throws IOException {
        files.put(Recordings.TRENDS + "/" + name, String.join("", entries), folder);
    }

    private static String entry(int second, String component, Level level, String message) {
        return "2026-12-30 23:06:%02d.000 d.Demo Thread-16-%s-executor[3, 4] [%s] %s\n"
                .formatted(second, component, level, message);
    }

    private static String entry(int second) {
        return entry(second, "größe", Level.INFO, "東京 " + second);
    }

    private static List<Integer> seconds(List<LogEntry> entries) {
        return entries.stream()
                .map(entry -> entry.header().orElseThrow().time().getSecond())
                .toList();
    }

    private static List<LogEntry> catchUp(LogFollower follower) throws ClusterException {
        List<LogEntry> entries = new ArrayList<>();
        LogBatch batch;
        do {
            batch = follower.poll();
            assertThat(batch.failures()).isEmpty();
            entries.addAll(batch.entries());
        } while (batch.more());
        return entries;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void mergesWorkersByTimeAndPicksUpNewOnes(boolean remote) throws Exception {
        write("6700/worker.log", entry(1), entry(4));
        write("6701/worker.log", entry(2), entry(3));
        LogFollower follower = logs(remote).follow(Recordings.TRENDS, 4096);
        assertThat(seconds(catchUp(follower))).containsExactly(1, 2, 3, 4);

        write("6700/worker.log", entry(1), entry(4), entry(5), "2026-12-30 23:0");
        write("6702/worker.log", entry(6));
        List<LogEntry> later = new ArrayList<>();
        for (int poll = 0; poll < 6; poll++) {
            later.addAll(catchUp(follower));
        }
        assertThat(seconds(later)).containsExactly(5, 6);
    }

    @ParameterizedTest
    @CsvSource({"false, 1", "false, 4", "true, 1", "true, 4"})
    void losesAndRepeatsNothingAcrossARotation(boolean remote, int entriesAfter) throws Exception {
        write("6700/worker.log", entry(10), entry(11));
        LogFollower follower = logs(remote).follow(Recordings.TRENDS, 4096);
        catchUp(follower);

        write("6700/worker.log.1.gz", entry(10), entry(11), entry(12));
        write("6700/worker.log.2.gz", entry(1), entry(2), entry(3));
        write(
                "6700/worker.log",
                IntStream.range(13, 13 + entriesAfter)
                        .mapToObj(FollowAndSearchTest::entry)
                        .toArray(String[]::new));

        assertThat(seconds(catchUp(follower)))
                .isEqualTo(IntStream.range(12, 13 + entriesAfter).boxed().toList());
    }

    @Test
    void aRotationBetweenTwoRequestsOfAReadIsNoFailure() throws Exception {
        String log = Recordings.TRENDS + "/6700/worker.log";
        files.put(log, entry(1) + entry(2));
        LogFollower follower = logs(true).follow(Recordings.TRENDS, 1 << 16);
        catchUp(follower);
        files.put(log, entry(1) + entry(2) + entry(3));
        AtomicBoolean rotated = new AtomicBoolean();
        ui.handle("/api/v1/log?", exchange -> {
            if (exchange.getRequestURI().getQuery().contains("start=") && !rotated.getAndSet(true)) {
                files.put(log + ".1.gz", entry(1) + entry(2) + entry(3)).put(log, entry(4));
            }
            files.handle(exchange);
        });

        assertThat(follower.poll().failures()).isEmpty();
        assertThat(seconds(catchUp(follower))).containsExactly(3, 4);
    }

    @Test
    void aBurstComesInBoundedPiecesWithItsTracesWhole() throws Exception {
        write("6700/worker.log", "");
        LogFollower follower = logs(false).follow(Recordings.TRENDS, 4096);
        catchUp(follower);
        String trace = entry(1, "a", Level.ERROR, "Error" + "\n\tat demo.Demo.run(Demo.java:1)".repeat(30));
        write("6700/worker.log", trace.repeat(2000));

        List<LogEntry> entries = new ArrayList<>(follower.poll().entries());
        assertThat(entries).hasSizeLessThan(1000);
        entries.addAll(catchUp(follower));
        assertThat(entries).hasSize(2000).extracting(LogEntry::text).containsOnly(trace.strip());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void searchesEveryLogAndKeepsTheNewestMatches(boolean remote) throws Exception {
        write("6700/worker.log.1.gz", entry(1, "sql sink", Level.ERROR, "Error\njava.sql.SQLException"));
        write("6700/worker.log", entry(3, "sql sink", Level.DEBUG, "no sqlexception"), entry(4));
        write("6701/worker.log", entry(2, "count", Level.WARN, "SQLException"));
        Logs logs = logs(remote);
        LogFilter text = LogFilter.containing("SQLException");
        LogFilter exact = new LogFilter(Optional.empty(), Optional.empty(), "SQLException", true);
        LogFilter ofSink = new LogFilter(Optional.of("sql sink"), Optional.empty(), "SQLException", false);
        LogFilter warnings = new LogFilter(Optional.empty(), Optional.of(Level.WARN), "", false);

        assertThat(seconds(logs.search(Recordings.TRENDS, text, 10).entries())).containsExactly(1, 2, 3);
        assertThat(seconds(logs.search(Recordings.TRENDS, exact, 10).entries())).containsExactly(1, 2);
        assertThat(seconds(logs.search(Recordings.TRENDS, ofSink, 10).entries()))
                .containsExactly(1, 3);
        assertThat(seconds(logs.search(Recordings.TRENDS, warnings, 10).entries()))
                .containsExactly(1, 2);
        LogBatch newest = logs.search(Recordings.TRENDS, text, 2);
        assertThat(seconds(newest.entries())).containsExactly(2, 3);
        assertThat(newest.more()).isTrue();
    }

    @Test
    void aGigabyteLogOpensAtAnErrorAfterReadingLittleOfIt() throws Exception {
        GeneratedLog source = new GeneratedLog();
        Logs logs = new Logs(source);
        WorkerSlot worker = new WorkerSlot("a", 6700);
        long line = 1_234_567;
        ReportedError error = new ReportedError(Instant.ofEpochSecond(line), "java.lang.Error", Optional.of(worker));

        assertThat(logs.tail(LogFile.of("t", worker), 1 << 16).end()).isEqualTo(1L << 30);
        assertThat(logs.locate("t", error).orElseThrow().offset()).isEqualTo(line * GeneratedLog.LINE_BYTES);
        assertThat(source.bytesRead).isLessThan(4 << 20);
    }

    /** 1 GB of one error, logged every second since 1970. */
    private static final class GeneratedLog implements LogSource {
        static final int LINE_BYTES = 128;

        long bytesRead;

        @Override
        public Set<String> topologyIds() {
            return Set.of();
        }

        @Override
        public List<LogFile> list(String topologyId) {
            return List.of();
        }

        @Override
        public long size(LogFile file) {
            return 1L << 30;
        }

        @Override
        public byte[] bytes(LogFile file, long offset, int length) {
            bytesRead += length;
            StringBuilder text = new StringBuilder();
            DateTimeFormatter format = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS", Locale.ROOT);
            for (long line = offset / LINE_BYTES; line * LINE_BYTES < offset + length; line++) {
                String time = format.format(LocalDateTime.ofEpochSecond(line, 0, ZoneOffset.UTC));
                text.append("%-127s\n".formatted(time + " d.Demo main [ERROR] java.lang.Error"));
            }
            int from = (int) (offset % LINE_BYTES);
            return text.substring(from, from + length).getBytes(UTF_8);
        }

        @Override
        public InputStream open(LogFile file) {
            throw new AssertionError("The whole log was asked for");
        }
    }
}
