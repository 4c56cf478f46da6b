package dev.isobar.benchmarks.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.ProbeReport;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * A Storm UI and log viewer for many healthy topologies, each a chain of components with an executor on each of two
 * workers. The pages and the probe's reports are recorded ones, with their rows repeated and their counts carried on.
 */
final class FleetServer implements AutoCloseable {
    static final int COMPONENTS = 50;
    private static final int WORKERS = 2;
    private static final int FIRST_PORT = 6700;
    private static final long FIRST_UPTIME = 600;
    private static final Pattern TOPOLOGY =
            Pattern.compile("/api/v1/topology/(t\\d+)-1(?:/visualization|/component/c(\\d+))?");

    private final ObjectMapper json = new ObjectMapper();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final AtomicLong requests = new AtomicLong();
    private final long startMs = System.currentTimeMillis();
    /** By the last part of the request's path. */
    private final Map<String, ObjectNode> recorded = new HashMap<>();

    private final Map<Integer, String> reports = new HashMap<>();
    private final ProbeReport recordedReport;
    private final int topologies;
    private long reportsSecond;

    FleetServer(Path recordings, int topologies) throws IOException {
        this.topologies = topologies;
        try (InputStream in =
                new GZIPInputStream(Files.newInputStream(recordings.resolve("series/healthy.jsonl.gz")))) {
            for (JsonNode exchange :
                    json.readerFor(JsonNode.class).<JsonNode>readValues(in).readAll()) {
                ObjectNode body = (ObjectNode) exchange.get("body");
                String path = exchange.path("path").asText();
                recorded.putIfAbsent(body.has("bolts") ? "topology" : path.substring(path.lastIndexOf('/') + 1), body);
            }
        }
        recordedReport = ProbeReport.parse(Files.readString(recordings.resolve("probe/first-worker.json")));
        server.createContext("/", this::answer);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    long requests() {
        return requests.get();
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        requests.incrementAndGet();
        try (exchange) {
            Optional<byte[]> page = page(exchange.getRequestURI()).map(text -> text.getBytes(UTF_8));
            exchange.sendResponseHeaders(
                    page.isPresent() ? 200 : 404,
                    page.map(bytes -> bytes.length).orElse(-1));
            if (page.isPresent()) {
                exchange.getResponseBody().write(page.get());
            }
        }
    }

    private Optional<String> page(URI request) {
        String path = request.getPath();
        Matcher topology = TOPOLOGY.matcher(path);
        if (topology.matches()) {
            return Optional.of((topology.group(2) != null
                            ? component(Integer.parseInt(topology.group(2)))
                            : path.endsWith("/visualization") ? graph() : topology(topology.group(1)))
                    .toString());
        }
        return switch (path) {
            case "/api/v1/topology/summary" -> Optional.of(summary().toString());
            case "/api/v1/cluster/configuration" ->
                Optional.of(config().put("logviewer.port", server.getAddress().getPort())
                        .toString());
            case "/api/v1/log" ->
                Optional.of(request.getQuery())
                        .filter(query -> query.contains(ProbeNames.REPORT_FILE))
                        .map(query -> report(Integer.parseInt(query.split("/", -1)[1]) - FIRST_PORT));
            default -> Optional.empty();
        };
    }

    private ObjectNode summary() {
        ObjectNode page = copy("summary");
        repeat(page, "topologies", topologies, (row, i) -> identify(row, "t" + i));
        return page;
    }

    private ObjectNode topology(String name) {
        ObjectNode page = identify(copy("topology"), name);
        page.set("configuration", config());
        repeat(
                page,
                "spouts",
                1,
                (row, i) -> count(row, WORKERS)
                        .put("spoutId", "c0")
                        .put("executors", WORKERS)
                        .put("tasks", WORKERS));
        repeat(
                page,
                "bolts",
                COMPONENTS - 1,
                (row, i) -> count(row, WORKERS)
                        .put("boltId", "c" + (i + 1))
                        .put("executors", WORKERS)
                        .put("tasks", WORKERS));
        repeat(page, "workers", WORKERS, (row, worker) -> {
            ObjectNode tasks =
                    place(row, worker).put("executorsTotal", COMPONENTS).putObject("componentNumTasks");
            IntStream.range(0, COMPONENTS).forEach(i -> tasks.put("c" + i, 1));
        });
        return page;
    }

    private ObjectNode config() {
        ObjectNode config = copy("topology").withObjectProperty("configuration");
        config.put("executor.metrics.frequency.secs", 60)
                .putArray("topology.auto.task.hooks")
                .add(ProbeNames.HOOK_CLASS);
        return config;
    }

    private ObjectNode graph() {
        ObjectNode shapes = copy("visualization");
        ObjectNode page = json.createObjectNode().set("c0", shapes.get("in"));
        for (int i = 1; i < COMPONENTS; i++) {
            ObjectNode bolt = shapes.get("x").deepCopy();
            bolt.withObject("/:inputs/0").put(":component", "c" + (i - 1));
            page.set("c" + i, bolt);
        }
        return page;
    }

    private ObjectNode component(int index) {
        ObjectNode page = copy(index == 0 ? "in" : "x")
                .put("id", "c" + index)
                .put("executors", WORKERS)
                .put("tasks", WORKERS);
        repeat(page, "outputStats", 1, (row, i) -> count(row, WORKERS));
        if (index > 0) {
            repeat(page, "inputStats", 1, (row, i) -> count(row, WORKERS).put("component", "c" + (index - 1)));
        }
        repeat(
                page,
                "executorStats",
                WORKERS,
                (row, worker) -> count(place(row, worker), 1).put("id", "[%d-%1$d]".formatted(task(index, worker))));
        return page;
    }

    /** Every topology has the same, which is made once a second. */
    private String report(int worker) {
        long second = uptime();
        if (second != reportsSecond) {
            reports.clear();
            reportsSecond = second;
        }
        return reports.computeIfAbsent(worker, absent -> {
            ProbeReport report = new ProbeReport(
                    "launch-" + worker,
                    startMs + (second - FIRST_UPTIME) * 1000,
                    snapshot(worker, second),
                    snapshot(worker, second - 5));
            return "<pre class=\"logContent\">" + report.json().replace("\"", "&amp;quot;") + "</pre>";
        });
    }

    private ProbeReport.Snapshot snapshot(int worker, long second) {
        ProbeReport.Component shape =
                recordedReport.now().executors().get(1).components().get(0);
        long tuples = 100 * second;
        long nanos = second * 1_000_000_000;
        ProbeReport.Mean mean = new ProbeReport.Mean(1e6 * (double) tuples, tuples);
        Map<Long, Long> histogram = new HashMap<>(shape.executing());
        histogram.replaceAll((bucket, count) -> count * second);
        List<ProbeReport.Executor> executors = IntStream.range(0, COMPONENTS)
                .mapToObj(i -> new ProbeReport.Executor(
                        task(i, worker),
                        task(i, worker),
                        nanos,
                        nanos / 10 * 9,
                        0,
                        0,
                        0,
                        List.of(),
                        List.of(new ProbeReport.Component(
                                "c" + i,
                                List.of(new ProbeReport.Output(
                                        "default", tuples, tuples, i == 0 ? tuples : 0, 0, mean)),
                                i == 0
                                        ? List.of()
                                        : List.of(new ProbeReport.Input(
                                                "c" + (i - 1), "default", tuples, tuples, 0, mean, mean)),
                                histogram,
                                shape.settling(),
                                List.of(),
                                null)),
                        null))
                .toList();
        ProbeReport.Snapshot memory = recordedReport.now();
        return new ProbeReport.Snapshot(
                second * 1000, memory.heapUsed(), memory.heapLive(), memory.heapMax(), memory.gcMs(), executors);
    }

    private ObjectNode identify(ObjectNode row, String name) {
        return row.put("id", name + "-1")
                .put("name", name)
                .put("status", "ACTIVE")
                .put("uptimeSeconds", uptime())
                .put("workersTotal", WORKERS)
                .put("executorsTotal", WORKERS * COMPONENTS)
                .put("tasksTotal", WORKERS * COMPONENTS);
    }

    private ObjectNode place(ObjectNode row, int worker) {
        return row.put("host", "127.0.0.1").put("port", FIRST_PORT + worker).put("uptimeSeconds", lastReport());
    }

    private ObjectNode count(ObjectNode row, int executors) {
        Stream.of("emitted", "transferred", "acked", "executed")
                .filter(row::has)
                .forEach(count -> row.put(count, 100 * lastReport() * executors));
        return row;
    }

    private static void repeat(ObjectNode page, String list, int times, ObjIntConsumer<ObjectNode> change) {
        JsonNode first = page.get(list).get(0);
        ArrayNode rows = page.putArray(list);
        for (int i = 0; i < times; i++) {
            ObjectNode row = first.deepCopy();
            change.accept(row, i);
            rows.add(row);
        }
    }

    private ObjectNode copy(String page) {
        return requireNonNull(recorded.get(page)).deepCopy();
    }

    private static int task(int component, int worker) {
        return 1 + component * WORKERS + worker;
    }

    private long uptime() {
        return FIRST_UPTIME + (System.currentTimeMillis() - startMs) / 1000;
    }

    /** Workers report to Storm once a minute. */
    private long lastReport() {
        return uptime() / 60 * 60;
    }
}
