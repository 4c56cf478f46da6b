package dev.isobar.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.SimulatedProbe;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.components.testing.Programs;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code isobar watch} as a process of its own, with no display and no keychain, under a real Prometheus. */
@DisabledOnOs(OS.WINDOWS)
class WatchCommandTest {
    private static final Path DASHBOARD = Path.of("../installer/watch/grafana-dashboard.json");
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final String ODD_ID = "a \"rule\" \\ größe";

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();
    private final List<String> posted = new CopyOnWriteArrayList<>();
    private final HttpClient http = HttpClient.newHttpClient();
    private ReplayServer ui;
    private int metricsPort;
    private int prometheusPort;

    @AfterEach
    void stop() throws InterruptedException {
        for (Process process : processes) {
            process.destroyForcibly().waitFor();
        }
        if (ui != null) {
            ui.close();
        }
    }

    @Test
    void itServesPrometheusAndAlertsOnceThroughAnOutageAndARestart() throws Exception {
        Path promtool = Programs.find("promtool");
        CommandResult.User user = new CommandResult.User(new Home(folder.resolve("home")));
        serveCluster();
        user.isobar("cluster", "add", "prod", "--ui", ui.address());
        metricsPort = Programs.freePort();
        Process watch = startWatch();
        startPrometheus();

        eventually(
                () -> assertThat(query("isobar_source_lag_records{cluster='prod',topology='trends',component='posts'}"))
                        .containsExactly("5000"));
        assertThat(query("isobar_topology_tuples_per_second")).containsExactly("100");
        user.isobar(
                "alert",
                "add",
                "--cluster",
                "prod",
                "--on",
                "lag",
                "--threshold",
                100,
                "--for",
                0,
                "--webhook",
                "ops",
                "--id",
                ODD_ID);
        eventually(() -> assertThat(posted)
                .singleElement()
                .asString()
                .contains("Alert: trends on prod", "5000 records in posts"));

        for (String expression : dashboardQueries()) {
            eventually(() -> assertThat(query(expression)).as(expression).isNotEmpty());
        }
        Path scraped = Files.writeString(folder.resolve("metrics.txt"), get(metricsPort, "/metrics"));
        Process check = new ProcessBuilder(promtool.toString(), "check", "metrics")
                .redirectInput(scraped.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(check.getInputStream()).asString(UTF_8).isEmpty();
        assertThat(check.waitFor()).isZero();

        ui.handle("/api/v1/topology", exchange -> ReplayServer.reply(exchange, 503, ""));
        eventually(() ->
                assertThat(query("isobar_topology_state{state='unknown'}")).containsExactly("1"));
        assertThat(query("isobar_cluster_up")).containsExactly("0");
        assertThat(query("{__name__=~'isobar_(component|source|worker|state|sink)_.+'}"))
                .isEmpty();
        ui.stopHandling("/api/v1/topology");
        eventually(() -> assertThat(query("isobar_topology_tuples_per_second")).isNotEmpty());

        watch.destroy();
        assertThat(watch.waitFor()).isEqualTo(143);
        assertThat(folder.resolve("watch.txt"))
                .content()
                .containsSubsequence(
                        "http://127.0.0.1:" + metricsPort,
                        "Alert: trends on prod",
                        "Trouble with the cluster prod",
                        "is over",
                        "Stopped.")
                .doesNotContain("s3cret", "Exception");
        assertThat(user.isobar("history", "trends").out()).contains("Deployed", "Alert: Lag above 100");
        assertThat(user.isobar("alert", "list").out()).contains("trends: 5000 records in posts");

        // Rules are checked in their order, so a repeat of the first would come before this one's notice.
        user.isobar(
                "alert", "add", "--cluster", "prod", "--on", "heap", "--threshold", 1, "--for", 0, "--webhook", "ops");
        startWatch();
        eventually(() -> assertThat(posted).last().asString().contains("Heap above 1%"));
        assertThat(posted).hasSize(2);
    }

    private void serveCluster() throws Exception {
        ui = ReplayServer.running();
        SimulatedProbe probe = new SimulatedProbe(ui, InstantSource.system());
        probe.report(
                "posts",
                TaskProgress.of(List.of(
                        new TaskProgress.Split(1, "posts-0", 5_000, false, 0),
                        new TaskProgress.Split(2, "a.log", 70, true, 0))));
        probe.report(
                "count",
                TaskProgress.of(
                        new TaskProgress.State(System.currentTimeMillis(), null, 2, 30, 4_000, 1 << 20, false)));
        probe.report("sql sink", TaskProgress.of(new TaskProgress.Sink(3, 200, null)));
        ui.handle("/hook", exchange -> {
            ReplayServer.reply(exchange, 200, "");
            ui.takeRequests().stream()
                    .filter(request -> request.path().startsWith("/hook"))
                    .forEach(request -> posted.add(request.body()));
        });
    }

    private Process startWatch() throws IOException {
        Process process =
                WatchProcess.start(folder, metricsPort, Map.of("ISOBAR_WEBHOOK_OPS", ui.address() + "/hook/s3cret"));
        processes.add(process);
        return process;
    }

    private void startPrometheus() throws IOException {
        prometheusPort = Programs.freePort();
        Files.writeString(folder.resolve("prometheus.yml"), """
                scrape_configs:
                - job_name: isobar
                  scrape_interval: 1s
                  static_configs: [{targets: ["127.0.0.1:%d"]}]
                """.formatted(metricsPort));
        processes.add(Programs.start(
                folder,
                List.of(
                        Programs.find("prometheus").toString(),
                        "--config.file=prometheus.yml",
                        "--storage.tsdb.path=data",
                        "--web.listen-address=127.0.0.1:" + prometheusPort)));
    }

    /** Those of the panels and of the variables, as Grafana sends them with "All" chosen. */
    private static List<String> dashboardQueries() throws IOException {
        JsonNode dashboard = new ObjectMapper().readTree(DASHBOARD.toFile());
        Stream<String> variables = dashboard.findValuesAsText("definition").stream()
                .map(definition -> definition.replaceFirst("^label_values\\((.*), (\\w+)\\)$", "count by ($2) ($1)"));
        List<String> queries = Stream.concat(dashboard.findValuesAsText("expr").stream(), variables)
                .map(query -> query.replaceAll("\\$(cluster|topology)", ".*"))
                .toList();
        assertThat(queries).hasSizeGreaterThan(10);
        return queries;
    }

    /** The value of each series. */
    private List<String> query(String expression) throws Exception {
        JsonNode answer = new ObjectMapper()
                .readTree(get(prometheusPort, "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8)));
        return answer.at("/data/result")
                .valueStream()
                .map(series -> series.at("/value/1").asText())
                .toList();
    }

    private String get(int port, String path) throws Exception {
        HttpResponse<String> response = http.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    private interface Check {
        void run() throws Exception;
    }

    private static void eventually(Check check) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (Instant.now().isBefore(deadline)) {
            try {
                check.run();
                return;
            } catch (AssertionError | IOException notYet) {
                Thread.sleep(200);
            }
        }
        check.run();
    }
}
