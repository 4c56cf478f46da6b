package dev.isobar.workflows;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Redis;
import dev.isobar.components.testing.RegistryServer;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The samples' results. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SamplesTest {
    private static final Path SAMPLES = Path.of("..", "samples").toAbsolutePath();
    private static final String START = "2025-01-01T00:00:00Z";

    @TempDir
    Path out;

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    private SandboxRun start(String sample, String name, Map<String, String> parameters) throws Exception {
        return Runs.start(
                workflows.runner(), SAMPLES.resolve(sample).resolve(name + ".topology.yaml"), out, parameters);
    }

    private TopologyReading stopWhen(SandboxRun run, Predicate<TopologyReading> condition) throws Exception {
        try {
            TopologyReading reading = Runs.await(run, condition);
            assertThat(reading.components()).flatMap(ComponentReading::errors).isEmpty();
            return reading;
        } finally {
            workflows.runner().stop(run);
        }
    }

    private void finish(String sample, String name, Map<String, String> parameters) throws Exception {
        SandboxRun run = start(sample, name, parameters);
        stopWhen(run, run::isDone);
    }

    /** The stopped worker lets go of the database a moment later. */
    private List<String> query(String database, String sql) throws Exception {
        List<String> rows = new ArrayList<>();
        Await.until(() -> rows.addAll(Postgres.query("jdbc:h2:file:" + out.resolve(database), "", "", sql)));
        return rows;
    }

    @Test
    void theWorstAirportsOfEachDayAreThoseWithTheMostLateFlights() throws Exception {
        Map<String, Map<String, Long>> lateByDay =
                Files.readAllLines(SAMPLES.resolve("flight-delays/flights.csv")).stream()
                        .skip(1)
                        .map(line -> line.split(",", -1))
                        .filter(flight -> Double.parseDouble(flight[1]) > 15)
                        .collect(groupingBy(
                                flight -> flight[0].substring(0, 10).replace('/', '-') + "T00:00:00Z",
                                TreeMap::new,
                                groupingBy(flight -> flight[3], TreeMap::new, counting())));
        finish("flight-delays", "worst-airports", Map.of("output", "airports.jsonl"));

        assertThat(Runs.rows(out.resolve("airports.jsonl"), "window_start", "origin", "late"))
                .hasSize(90 * 3)
                .isEqualTo(lateByDay.entrySet().stream()
                        .flatMap(day -> day.getValue().entrySet().stream()
                                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                                .limit(3)
                                .map(airport -> List.of(day.getKey(), airport.getKey(), airport.getValue())))
                        .toList());
        assertThat(Runs.rows(out.resolve("airports.jsonl"), "origin", "airport"))
                .contains(List.of("ORD", "Chicago O'Hare International"));
    }

    @Test
    @Tag("long")
    void theSiteStatsAreThoseOfTheLogsClosedMinutes() throws Exception {
        List<String[]> log = Files.readAllLines(SAMPLES.resolve("site-stats/access.log")).stream()
                .map(line -> line.split(" ", -1))
                .toList();
        Map<Integer, List<String[]>> byMinute = log.stream()
                .collect(groupingBy(
                        line -> Integer.valueOf(line[3].substring(16, 18)), TreeMap::new, Collectors.toList()));
        stopWhen(
                start("site-stats", "site-stats", Map.of("output", ".")),
                now -> Runs.acked(now, "traffic-file") == 20 && Runs.acked(now, "pages-file") == 4 * 3);

        assertThat(Runs.rows(out.resolve("traffic.jsonl"), "requests", "visitors"))
                .isEqualTo(byMinute.values().stream()
                        .limit(20)
                        .map(lines -> List.of(
                                (long) lines.size(),
                                lines.stream().map(line -> line[0]).distinct().count()))
                        .toList());
        assertThat(Runs.rows(out.resolve("top-pages.jsonl"), "window_start", "rank", "page", "views"))
                .startsWith(List.of(
                        "2025-01-01T09:00:00Z",
                        1L,
                        "/",
                        IntStream.range(0, 5)
                                .mapToObj(byMinute::get)
                                .flatMap(List::stream)
                                .filter(line -> line[6].equals("/") && !line[8].equals("500"))
                                .count()));
        assertThat(Runs.rows(out.resolve("failures.jsonl"))).hasSize((int)
                log.stream().filter(line -> line[8].equals("500")).count());
    }

    @Test
    @Tag("long")
    void theCampaignsOnKafkaAndRedisGetTheViewsThatTheTopicHolds() throws Exception {
        try (Redis redis = new Redis();
                KafkaBroker kafka = new KafkaBroker()) {
            redis.client().configSet("requirepass", "");
            kafka.createTopic("ad-events", 3);
            Map<String, String> services = Map.of("brokers", kafka.servers(), "redis", redis.url());
            Map<String, String> fewer = new HashMap<>(services);
            fewer.putAll(Map.of("records", "6000", "rate", "200"));
            finish("ad-campaigns", "fill-kafka", fewer);
            Map<String, String> expected = viewsInTheFirstTwoWindows(kafka);

            stopWhen(start("ad-campaigns", "on-kafka", services), now -> Runs.acked(now, "store") >= expected.size());

            assertThat(redis.client().keys("views:*").stream()
                            .collect(Collectors.toMap(
                                    key -> key, key -> redis.client().hget(key, "views"))))
                    .hasSizeGreaterThan(190)
                    .isEqualTo(expected);
        }
    }

    private static Map<String, String> viewsInTheFirstTwoWindows(KafkaBroker kafka) throws Exception {
        Pattern view = Pattern.compile("\"ad-(\\d+)\".*\"view\".*(2025-01-01T00:00:[01])");
        List<String> events = new ArrayList<>();
        try (KafkaConsumer<String, String> topic = new KafkaConsumer<>(
                Map.of("bootstrap.servers", kafka.servers(), "auto.offset.reset", "earliest"),
                new StringDeserializer(),
                new StringDeserializer())) {
            topic.assign(IntStream.range(0, 3)
                    .mapToObj(partition -> new TopicPartition("ad-events", partition))
                    .toList());
            Await.until(() -> {
                topic.poll(Duration.ofMillis(100)).forEach(event -> events.add(event.value()));
                assertThat(events.size()).isEqualTo(6_000);
            });
        }
        return events.stream()
                .flatMap(event -> view.matcher(event).results())
                .collect(groupingBy(
                        found ->
                                "views:campaign-" + Integer.parseInt(found.group(1)) / 10 + ":" + found.group(2) + "0Z",
                        Collectors.collectingAndThen(counting(), String::valueOf)));
    }

    @Test
    void everyRowOfTheShopsReportsIsThatOfABatchCalculation() throws Exception {
        finish("shop", "shop", shopParameters());

        assertTheShopsReports();
        assertThat(out.resolve("products.mv.db")).hasSameBinaryContentAs(SAMPLES.resolve("shop/products.mv.db"));
    }

    @Test
    @Tag("long")
    void theShopGivesTheSameReportsFromKafkaAsAvro() throws Exception {
        try (KafkaBroker kafka = new KafkaBroker();
                RegistryServer registry = new RegistryServer()) {
            kafka.createTopic("orders", 3);
            kafka.createTopic("payments", 2);
            Map<String, String> parameters =
                    new HashMap<>(Map.of("brokers", kafka.servers(), "registry", registry.url()));
            finish("shop", "shop-to-kafka", parameters);
            parameters.putAll(shopParameters());

            SandboxRun run = start("shop", "shop-on-kafka", parameters);
            stopWhen(run, now -> Runs.acked(now, "orders") == 1_220 && Runs.acked(now, "payments") == 1_101);
            workflows.runner().flush(run.drawing(), progress -> {});
        }

        assertTheShopsReports();
    }

    /** With a copy of the database, so that a run that changed it would harm nothing. */
    private Map<String, String> shopParameters() throws IOException {
        Files.copy(SAMPLES.resolve("shop/products.mv.db"), out.resolve("products.mv.db"));
        return Map.of("database", "products.mv.db", "output", ".");
    }

    private void assertTheShopsReports() throws IOException {
        ShopReports expected = new ShopReports(SAMPLES.resolve("shop"));
        Map<String, List<String>> reports = Map.of(
                "minutes",
                expected.minutes(),
                "days",
                expected.days(),
                "top-products",
                expected.topProducts(),
                "sessions",
                expected.sessions(),
                "unpaid",
                expected.unpaid());
        for (Map.Entry<String, List<String>> report : reports.entrySet()) {
            assertThat(ShopReports.written(out.resolve(report.getKey() + ".jsonl")))
                    .as(report.getKey())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(report.getValue());
        }
    }

    @Test
    void eachAttackerIsReportedOnceAndNobodyElseIs() throws Exception {
        finish("login-attacks", "login-attacks", Map.of("output", "attacks.jsonl", "records", "5400", "start", START));

        assertThat(Runs.rows(out.resolve("attacks.jsonl"), "address"))
                .containsExactlyInAnyOrder(List.of("203.0.113.66"), List.of("203.0.113.7"), List.of("203.0.113.140"));
    }

    @Test
    @Tag("long")
    void onlyTheMachineThatIsBothHotAndShakingIsReported() throws Exception {
        finish(
                "sensor-anomalies",
                "sensor-anomalies",
                Map.of("output", "anomalies.jsonl", "records", "7000", "start", START));

        assertThat(Runs.rows(out.resolve("anomalies.jsonl"), "machine", "window_start"))
                .containsExactlyInAnyOrder(List.of(7L, "2025-01-01T00:00:10Z"), List.of(7L, "2025-01-01T00:00:40Z"));
    }

    @Test
    void everyViewIsCountedForItsCampaignInItsWindow() throws Exception {
        SandboxRun run = start(
                "ad-campaigns",
                "ad-campaigns",
                Map.of("database", "ads.mv.db", "records", "30000", "rate", "1000", "start", START));
        Runs.await(run, run::isDone);
        // Storm would count bundles.
        TopologyWatch watch = new TopologyWatch(run.cluster(), run.topology().id());
        LiveTopology live = dev.isobar.sandbox.testing.Await.until(
                "the probe's last numbers",
                watch::refresh,
                now -> now.vitals().isPresent() && now.reading().ended() && Runs.acked(now.reading(), "store") == 300);
        long views = Runs.acked(live.reading(), "count");
        stopWhen(run, run::isDone);

        assertThat(views).isBetween(9_500L, 10_500L);
        assertThat(
                        query(
                                "ads",
                                "SELECT COUNT(DISTINCT campaign_id), COUNT(DISTINCT window_start), SUM(views) FROM campaign_views"))
                .containsExactly("100|3|" + views);
    }

    @Test
    @Tag("long")
    void theBurstingHashtagIsASpikeAndTopsTheTrends() throws Exception {
        SandboxRun run = start(
                "hashtag-trends", "hashtag-trends", Map.of("database", "trends.mv.db", "keywords", "MORNING, eclipse"));
        long trends = Runs.acked(Runs.await(run, now -> Runs.acked(now, "spikes-table") > 0), "trends-table");
        stopWhen(
                run,
                now -> Runs.acked(now, "trends-table") > trends
                        && Runs.acked(now, "trends-page") > 0
                        && Runs.acked(now, "spikes-page") > 0);

        assertThat(query("trends", "SELECT tag FROM spikes ORDER BY window_start LIMIT 1"))
                .containsExactly("eclipse");
        assertThat(query("trends", "SELECT tag FROM trends ORDER BY uses DESC LIMIT 1"))
                .containsExactly("eclipse");
        assertThat(query("trends", "SELECT tag FROM trends")).contains("coffee", "today");
    }
}
