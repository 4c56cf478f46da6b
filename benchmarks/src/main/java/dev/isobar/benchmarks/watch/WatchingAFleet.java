package dev.isobar.benchmarks.watch;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleFile;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.sandbox.daemon.Jvm;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** Runs {@code isobar watch}, with the launchers' options, on 100 topologies and on 10. It reads Linux's {@code /proc}. */
public final class WatchingAFleet implements Benchmark {
    /** Long enough to read every page of every topology, and for the heap to settle. */
    private static final Duration LENGTH = Duration.ofMinutes(6);

    private static final Duration SCRAPE_INTERVAL = Duration.ofSeconds(15);
    private static final Pattern METRICS_URL = Pattern.compile("http://\\S+/metrics");

    private record Cost(double megabytes, double requests, double percentOfCore) {}

    private final HttpClient prometheus = HttpClient.newHttpClient();

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        List<Cost> large = new ArrayList<>();
        List<Cost> small = new ArrayList<>();
        bench.alternate(1, side(bench, 100, large), side(bench, 10, small));
        return List.of(
                ratio("Peak resident memory of isobar watch", "MB", large, small, Cost::megabytes),
                ratio("Its requests", "a second", large, small, Cost::requests),
                ratio("Its processor time", "% of a core", large, small, Cost::percentOfCore));
    }

    private Bench.Side side(Bench bench, int topologies, List<Cost> costs) {
        return new Bench.Side(topologies + " topologies", () -> {
            Cost cost = measure(bench, topologies);
            costs.add(cost);
            return cost.megabytes();
        });
    }

    private static Ratio ratio(
            String what, String unit, List<Cost> large, List<Cost> small, Function<Cost, Double> figure) {
        return new Ratio(
                what,
                unit,
                new Series("100 topologies", large.stream().map(figure).toList()),
                new Series("10 topologies", small.stream().map(figure).toList()));
    }

    private Cost measure(Bench bench, int topologies) throws Exception {
        Home home = new Home(Files.createTempDirectory(bench.scratch(), "home"));
        Path output = home.folder().resolve("output.txt");
        try (FleetServer cluster = new FleetServer(
                bench.repository().resolve("runtime-bridge/cluster/src/test/resources/recordings"), topologies)) {
            addRules(home, cluster.address());
            ProcessBuilder command = new ProcessBuilder(
                            Jvm.executable(),
                            "@" + bench.repository().resolve("app/target/java.args"),
                            "watch",
                            "--ui",
                            cluster.address(),
                            "--metrics",
                            "0")
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            command.environment().put("ISOBAR_HOME", home.folder().toString());
            Process watch = command.start();
            try {
                long start = System.nanoTime();
                String metrics = "";
                while (System.nanoTime() - start < LENGTH.toNanos()) {
                    Thread.sleep(SCRAPE_INTERVAL.toMillis());
                    metrics = scrape(output);
                }
                check(metrics, topologies, output);
                double seconds = (double) (System.nanoTime() - start) / 1e9;
                System.err.printf("  history: %.1f MB%n", (double) PathUtils.sizeOfDirectory(home.history()) / 1e6);
                return new Cost(
                        peakMegabytes(watch),
                        (double) cluster.requests() / seconds,
                        (double) watch.info().totalCpuDuration().orElseThrow().toMillis() / 10 / seconds);
            } finally {
                watch.destroy();
                watch.waitFor();
            }
        }
    }

    private static void addRules(Home home, String cluster) throws ClusterException {
        RuleFile file = new RuleFile(home.alertRules());
        for (AlertMetric metric : AlertMetric.values()) {
            file.put(new Rule(
                    metric.key(),
                    new RuleScope(cluster, Optional.empty()),
                    metric,
                    Optional.empty(),
                    metric.usualThreshold(),
                    Rule.USUAL_DURATION,
                    false,
                    Optional.empty()));
        }
    }

    private String scrape(Path output) throws IOException, InterruptedException {
        String printed = Files.readString(output);
        Matcher url = METRICS_URL.matcher(printed);
        if (!url.find()) {
            throw new IllegalStateException("isobar watch has not started: " + printed);
        }
        return prometheus
                .send(HttpRequest.newBuilder(URI.create(url.group())).build(), HttpResponse.BodyHandlers.ofString())
                .body();
    }

    private static void check(String metrics, int topologies, Path output) throws IOException {
        long probed = metrics.lines()
                .filter(line -> line.startsWith("isobar_component_queued_tuples"))
                .count();
        long healthy = metrics.lines()
                .filter(line -> line.endsWith("state=\"healthy\"} 1"))
                .count();
        String printed = Files.readString(output);
        if (probed != (long) topologies * FleetServer.COMPONENTS
                || healthy != topologies
                || printed.contains("Now: ")
                || printed.contains("Trouble")) {
            throw new IllegalStateException(
                    "Of %d topologies, %d are healthy, and %d components have the probe's numbers. It printed: %s"
                            .formatted(topologies, healthy, probed, printed));
        }
    }

    private static double peakMegabytes(Process process) throws IOException {
        return Files.readAllLines(Path.of("/proc", String.valueOf(process.pid()), "status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) * 1024 / 1e6)
                .findFirst()
                .orElseThrow();
    }
}
