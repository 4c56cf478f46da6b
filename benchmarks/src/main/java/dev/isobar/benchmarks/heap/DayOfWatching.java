package dev.isobar.benchmarks.heap;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.ClusterWatch;
import dev.isobar.cluster.alert.NoticeSender;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.cluster.rest.RestCluster;
import java.io.IOException;
import java.io.InputStream;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Measures the heap while ten recorded topologies go through the REST client, rates, history and alert rules for a simulated day. */
public final class DayOfWatching implements Benchmark {
    private static final List<String> SERIES = List.of(
            "healthy",
            "recurring-errors",
            "stock-settings",
            "slow-bolt",
            "rebalance",
            "hot-key",
            "never-acks",
            "crash-loop",
            "no-free-slot",
            "healthy");

    /** Short steps fill the buffers of recent reports in the first hour, as real polling does. Later steps are longer, to save time. */
    private static final Duration FIRST_HOURS_STEP = Duration.ofSeconds(10);

    private static final Duration LATER_STEP = Duration.ofSeconds(40);

    private record Watch(HistoryKey historyKey, RecordedUi ui, ClusterWatch watch, List<Rule> rules)
            implements Callable<Watch> {
        @Override
        public Watch call() {
            watch.poll(Optional.of(rules));
            return this;
        }
    }

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Instant start = Instant.parse("2026-01-01T00:00:00Z");
        AtomicLong seconds = new AtomicLong();
        InstantSource clock = () -> start.plusSeconds(seconds.get());
        AtomicInteger notified = new AtomicInteger();
        Path folder = bench.scratch().resolve("history");
        try (History history = new History(folder);
                NoticeSender sender = new NoticeSender(
                        (title, body) -> notified.incrementAndGet(),
                        new Webhooks(Keychain.system(), Map.of()),
                        (notice, why) -> System.err.println(why))) {
            List<Watch> watches = new ArrayList<>();
            for (String series : SERIES) {
                RecordedUi ui = new RecordedUi(bench.repository()
                        .resolve(
                                "runtime-bridge/cluster/src/test/resources/recordings/series/" + series + ".jsonl.gz"));
                Cluster cluster = new RestCluster(ui.address(), HttpAccess.anonymous(), clock);
                HistoryKey historyKey = new HistoryKey(cluster.address(), ui.name);
                watches.add(new Watch(
                        historyKey,
                        ui,
                        new ClusterWatch(
                                historyKey.cluster(),
                                ClusterWatch.Coverage.RULES,
                                () -> cluster,
                                bench.scratch().resolve("incidents"),
                                history,
                                clock,
                                sender),
                        rules(historyKey)));
            }
            ExecutorService pollers = Executors.newFixedThreadPool(watches.size());
            List<Double> heap = new ArrayList<>();
            for (int hour = 1; hour <= 24; hour++) {
                while (seconds.get() < Duration.ofHours(hour).toSeconds()) {
                    seconds.addAndGet((hour == 1 ? FIRST_HOURS_STEP : LATER_STEP).toSeconds());
                    for (Future<Watch> poll : pollers.invokeAll(watches)) {
                        poll.get().ui().advance();
                    }
                    history.flush();
                }
                for (Watch watch : watches) {
                    readBack(history, watch.historyKey(), clock.instant());
                }
                heap.add(heapMegabytes());
                System.err.printf(
                        "  hour %d: heap %.1f MB, history %.1f MB, %d notices%n",
                        hour,
                        heap.get(hour - 1),
                        (double) Files.size(folder.resolve("history.db")) / 1e6,
                        notified.get());
            }
            pollers.shutdown();
            watches.forEach(watch -> watch.ui().server.stop(0));
            if (notified.get() == 0) {
                throw new IllegalStateException("No rule fired");
            }
            Series day = new Series("after 24 h", List.of(heap.get(23)));
            String what = "Heap, watching 10 topologies";
            return List.of(new Ratio(what, "MB", day, new Series("after 1 h", List.of(heap.get(0)))));
        }
    }

    private static List<Rule> rules(HistoryKey historyKey) {
        return Stream.of(AlertMetric.values())
                .map(metric -> new Rule(
                        metric.name(),
                        RuleScope.of(historyKey),
                        metric,
                        Optional.empty(),
                        metric == AlertMetric.LATENCY || metric == AlertMetric.CAPACITY ? 90 : 0,
                        Duration.ZERO,
                        true,
                        Optional.empty()))
                .toList();
    }

    /** Makes the queries of a timeline and its charts, and checks that the last poll was recorded. */
    private static void readBack(History history, HistoryKey historyKey, Instant now) throws ClusterException {
        history.trends(historyKey, Instant.EPOCH, now);
        history.overview(historyKey, Duration.ofDays(1), Optional.empty());
        if (history.upTo(historyKey, now)
                .filter(live -> live.reading().takenAt().equals(now))
                .isEmpty()) {
            throw new IllegalStateException(historyKey.title() + " was not recorded at " + now + ". "
                    + history.fault().orElse(""));
        }
    }

    /** SerialGC leaves some dead objects in place in three of four full collections. */
    private static double heapMegabytes() {
        long least = Long.MAX_VALUE;
        for (int collection = 0; collection < 4; collection++) {
            ManagementFactory.getMemoryMXBean().gc();
            least = Math.min(
                    least,
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
        return (double) least / 1e6;
    }

    /** A Storm UI that replays one recorded series in a loop. Its pages are off-heap, so that they do not dilute the heap's growth. */
    private static final class RecordedUi {
        private final HttpServer server =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        private final List<Map<String, ByteBuffer>> polls = new ArrayList<>();
        private final AtomicInteger currentPoll = new AtomicInteger();
        private String name = "";

        RecordedUi(Path series) throws IOException {
            try (InputStream in = new GZIPInputStream(Files.newInputStream(series))) {
                for (JsonNode exchange : new ObjectMapper()
                        .readerFor(JsonNode.class)
                        .<JsonNode>readValues(in)
                        .readAll()) {
                    JsonNode body = exchange.path("body");
                    if (body.has("bolts")) {
                        name = body.path("name").asText();
                        polls.add(new HashMap<>());
                        // This server also acts as the log viewer, and has no logs.
                        ObjectNode config = body.<ObjectNode>deepCopy().withObjectProperty("configuration");
                        add(
                                "/api/v1/cluster/configuration",
                                config.put("logviewer.port", server.getAddress().getPort()));
                    }
                    add(URLDecoder.decode(exchange.path("path").asText(), UTF_8), body);
                }
            }
            server.createContext("/", this::answer);
            server.start();
        }

        URI address() {
            return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
        }

        void advance() {
            currentPoll.updateAndGet(last -> (last + 1) % polls.size());
        }

        private void add(String path, JsonNode page) {
            byte[] bytes = page.toString().getBytes(UTF_8);
            polls.get(polls.size() - 1)
                    .put(
                            path.intern(),
                            ByteBuffer.allocateDirect(bytes.length).put(bytes).flip());
        }

        private void answer(HttpExchange exchange) throws IOException {
            ByteBuffer page =
                    polls.get(currentPoll.get()).get(exchange.getRequestURI().getPath());
            if (page == null) {
                exchange.sendResponseHeaders(404, -1);
            } else {
                exchange.sendResponseHeaders(200, page.remaining());
                Channels.newChannel(exchange.getResponseBody()).write(page.duplicate());
            }
            exchange.close();
        }
    }
}
