package dev.isobar.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.components.testing.WebServer;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A log viewer in front of workers' real files, which records each read of a probe's report and can be cut off. */
final class RecordingViewer implements AutoCloseable {
    private static final Pattern FILE = Pattern.compile("file=(([^/&]+)/[^&]+)");

    /** One request for a worker's report, with the report that was there just before it was answered. */
    record Read(String path, Instant at, Optional<ProbeReport> report) {
        Stream<TaskProgress> progress() {
            return report.stream()
                    .flatMap(known -> known.now().executors().stream())
                    .flatMap(executor -> executor.components().stream())
                    .flatMap(
                            component -> Stream.ofNullable(component.progress()).flatMap(List::stream));
        }
    }

    /** The ids of the topologies whose requests are dropped with no answer. */
    final Set<String> cutOff = ConcurrentHashMap.newKeySet();

    private final Queue<Read> reads = new ConcurrentLinkedQueue<>();
    private final Path workerLogs;
    private final ViewerFiles files;
    private final WebServer server;

    RecordingViewer(Path workerLogs) throws IOException {
        this.workerLogs = workerLogs;
        files = new ViewerFiles().serving(workerLogs);
        server = new WebServer(this::answer);
    }

    String address() {
        return server.url();
    }

    /** Those of the files under {@code topologyId} or {@code topologyId/port}, oldest first. */
    List<Read> reads(String under, Instant until) {
        return reads.stream()
                .filter(read -> read.path().startsWith(under + "/") && read.at().isBefore(until))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }

    private void answer(HttpExchange exchange) throws IOException {
        Matcher file = FILE.matcher(URLDecoder.decode(exchange.getRequestURI().toString(), UTF_8));
        if (file.find()) {
            if (cutOff.contains(file.group(2))) {
                exchange.close();
                return;
            }
            if (file.group(1).endsWith(ProbeNames.REPORT_FILE)) {
                Path path = workerLogs.resolve(file.group(1));
                reads.add(new Read(
                        file.group(1),
                        Instant.now(),
                        Files.exists(path)
                                ? Optional.of(ProbeReport.parse(Files.readString(path)))
                                : Optional.empty()));
            }
        }
        files.handle(exchange);
    }
}
