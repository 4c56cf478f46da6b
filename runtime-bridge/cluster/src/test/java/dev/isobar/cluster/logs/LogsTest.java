package dev.isobar.cluster.logs;

import static dev.isobar.cluster.replay.Recordings.TRENDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchLogException;
import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.cluster.rest.RestCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The same logs, read from a folder and through the log viewer. */
class LogsTest {
    private static final WorkerSlot WORKER = new WorkerSlot("localhost", 6701);
    private static final LogFile LOG = LogFile.of(TRENDS, WORKER);

    private final String recorded = Recordings.text("logviewer/download.log");
    private final ViewerFiles files = new ViewerFiles();
    private ReplayServer ui;
    private RestCluster cluster;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.running().logs(files);
        cluster = RestCluster.at(ui.address());
        write("6701/worker.log", recorded);
    }

    @AfterEach
    void stop() {
        ui.close();
    }

    private Logs logs(boolean remote) {
        return remote ? cluster.logs() : new Logs(new DiskLogs(folder, folder.resolve("daemon.log"), "localhost"));
    }

    private void write(String name, String text) throws IOException {
        files.put(TRENDS + "/" + name, text, folder);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void pagesForwardsAndBackwardsGiveEveryLineOnce(boolean remote) throws Exception {
        String text = IntStream.range(0, 60)
                .mapToObj(i -> "東京 <é&amp;> ".repeat(i % 4) + i + "\n")
                .collect(Collectors.joining());
        write("6701/worker.log", text + "still being wri");
        Logs logs = logs(remote);

        StringBuilder forwards = new StringBuilder();
        for (LogPage page = logs.read(LOG, 0, 101); !page.lines().isEmpty(); page = logs.read(LOG, page.end(), 101)) {
            forwards.append(page.text());
        }
        StringBuilder backwards = new StringBuilder();
        for (LogPage page = logs.tail(LOG, 101);
                !page.lines().isEmpty();
                page = logs.readBefore(LOG, page.start(), 101)) {
            backwards.insert(0, page.text());
        }

        assertThat(forwards).hasToString(text);
        assertThat(backwards).hasToString(text);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLineLongerThanThePageComesInPieces(boolean remote) throws Exception {
        write("6701/worker.log", "x".repeat(250) + "\nend\n");
        Logs logs = logs(remote);

        StringBuilder read = new StringBuilder();
        for (LogPage page = logs.read(LOG, 0, 100); !page.lines().isEmpty(); page = logs.read(LOG, page.end(), 100)) {
            page.lines().forEach(line -> read.append(line.text()));
        }

        assertThat(read).hasToString("x".repeat(250) + "end");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void listsAndReadsEarlierRotatedAndEmptyLogs(boolean remote) throws Exception {
        write("6701/worker.log.1.gz", "one\r\ntwo\n");
        write("6703/worker.log.err", "");
        write("6703/worker.yaml", "logs.users: []\nworker-id: ab67c167-e34a\n");
        Logs logs = logs(remote);
        List<LogFile> listed = logs.list(TRENDS);

        assertThat(listed)
                .extracting(file -> file.worker().port() + "/" + file.name())
                .containsExactly("6701/worker.log", "6701/worker.log.1.gz", "6703/worker.log.err");
        assertThat(logs.tail(listed.get(1), 100).lines()).containsExactly(new LogLine(0, "one"), new LogLine(5, "two"));
        assertThat(logs.tail(listed.get(2), 100).size()).isZero();
        assertThat(logs.launchId(TRENDS, listed.get(2).worker())).hasValue("ab67c167-e34a");
        assertThat(logs.launchId(TRENDS, WORKER)).isEmpty();
        assertThatThrownBy(() -> logs.tail(LogFile.of(TRENDS, new WorkerSlot("localhost", 6799)), 100))
                .isInstanceOf(NoSuchLogException.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsEachOfManyLikeErrorsAtItsOwnEntry(boolean remote) throws Exception {
        Logs logs = logs(remote);
        for (ReportedError error : errors()) {
            LogEntry entry = LogEntry.of(logs.read(
                            LOG, logs.locate(TRENDS, error).orElseThrow().offset(), 4096))
                    .get(0);

            assertThat(entry.header().orElseThrow().time().toEpochSecond(ZoneOffset.UTC))
                    .isEqualTo(error.time().getEpochSecond());
            assertThat(entry.header().orElseThrow().component()).hasValue("sql sink");
            assertThat(entry.header().orElseThrow().level()).isEqualTo(Level.ERROR);
            assertThat(entry.text()).endsWith(error.stackTrace().strip());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsAnErrorInARotatedLogOfAnotherTimeZone(boolean remote) throws Exception {
        ReportedError error = errors().get(3);
        long offset = logs(remote).locate(TRENDS, error).orElseThrow().offset();
        write("6701/worker.log.1.gz", recorded.replace("2026-12-30 23:0", "2026-12-31 04:3"));
        write("6701/worker.log", "");

        assertThat(logs(remote).locate(TRENDS, error))
                .hasValue(new LogPosition(new LogFile(TRENDS, WORKER, "worker.log.1.gz"), offset));
        assertThat(logs(remote).locate(TRENDS, new ReportedError(error.time(), "java.lang.Other", error.worker())))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void downloadsALogWhole(boolean remote) throws Exception {
        Path saved = folder.resolve("saved.log");
        logs(remote).download(LOG, saved);

        assertThat(Files.readString(saved)).isEqualTo(recorded);
    }

    @Test
    void aDownloadThatIsCutOffLeavesTheOldFile() throws Exception {
        Path saved = Files.writeString(folder.resolve("saved.log"), "old");
        ui.handle("/api/v1/download?", exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().flush();
            throw new IOException("drops the connection");
        });

        assertThatThrownBy(() -> cluster.logs().download(LOG, saved)).hasMessageContaining("cut off");
        assertThat(saved).hasContent("old");
    }

    @Test
    void listsTheViewersRecordedFiles() throws Exception {
        ui.handle(
                "/api/v1/listLogs?",
                exchange -> ReplayServer.reply(exchange, 200, Recordings.text("logviewer/list.json")));
        assertThat(cluster.logs().list(TRENDS))
                .hasSize(9)
                .filteredOn(LogFile::isWorkerLog)
                .hasSize(2);
    }

    @Test
    void aViewerOutOfReachIsNamedAndCanBeMapped() throws Exception {
        ReplayServer gone = ReplayServer.start();
        gone.close();
        ui.handle(
                "/api/v1/cluster/configuration",
                exchange -> ReplayServer.reply(
                        exchange, 200, "{\"nimbus.seeds\": [], \"logviewer.port\": " + gone.port() + "}"));
        assertThatThrownBy(() -> cluster.logs().list(TRENDS))
                .hasMessageContainingAll("http://localhost:" + gone.port(), "map it");

        HostMap mapped = new HostMap(Map.of("localhost", "127.0.0.1:" + ui.port()));
        HttpAccess access = new HttpAccess(
                Optional.empty(), host -> false, false, Optional.empty(), mapped, HttpAccess.USUAL_TIMEOUT);
        Logs logs = new RestCluster(URI.create(ui.address()), access, InstantSource.system()).logs();
        assertThat(logs.list(TRENDS)).containsExactly(LOG);
    }

    @Test
    void refusesAPathOutsideTheFolderAndAnOversizedPage() {
        assertThatThrownBy(() -> logs(false).list("..")).hasMessageContaining("not among the logs");
        assertThatThrownBy(() -> logs(false).tail(LOG, Integer.MAX_VALUE)).isInstanceOf(IllegalArgumentException.class);
    }

    private List<ReportedError> errors() throws ClusterException {
        return cluster.read(TRENDS).component("sql sink").orElseThrow().errors();
    }
}
