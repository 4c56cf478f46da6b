package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.fleet.FleetWatch;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.schema.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "Gives the verdict on each of a cluster's topologies, or on one with its components.")
final class StatusCommand extends Subcommand {
    private static final Duration POLL = Duration.ofSeconds(2);
    /** Enough for any symptom that the probe shows to be confirmed. */
    private static final Duration WITH_PROBE = Duration.ofSeconds(20);
    /** Enough for two of Storm's reports on stock settings, after a start. */
    private static final Duration FOR_CHECK = Duration.ofSeconds(150);

    record Listing(List<Line> topologies) {}

    record Line(
            String name,
            String id,
            String status,
            long uptimeSeconds,
            int workers,
            int executors,
            int tasks,
            VerdictReport verdict) {}

    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(paramLabel = "TOPOLOGY", arity = "0..1", description = "A topology's name or id.")
    @Nullable
    String topology;

    @Option(
            names = "--for",
            paramLabel = "TIME",
            description =
                    "Watches this long first. A rate takes two reports, which on stock settings are a minute apart.")
    Duration time = Duration.ZERO;

    @Option(names = "--json", description = "Prints the result as one JSON document.")
    boolean json;

    @Option(names = "--check", description = "Waits for a verdict, and exits 1 unless it is healthy, idle or paused.")
    boolean check;

    @Override
    public Integer call() throws Exception {
        Cluster cluster = options.connect(environment()).cluster();
        List<Verdict> verdicts = topology == null ? list(cluster) : List.of(describe(cluster, cluster.find(topology)));
        return exitStatus(!check || verdicts.stream().allMatch(VerdictReport::passesCheck));
    }

    private List<Verdict> list(Cluster cluster) throws ClusterException, IOException, InterruptedException {
        FleetWatch watch = new FleetWatch(cluster);
        Fleet fleet = watch(
                watch::refresh,
                seen -> seen.unreachable().isPresent()
                        ? Duration.ZERO
                        : seen.topologies().stream()
                                .map(one ->
                                        one.live().map(this::patience).orElseGet(() -> patience(one.verdict(), true)))
                                .max(Comparator.naturalOrder())
                                .orElse(Duration.ZERO));
        if (fleet.unreachable().isPresent()) {
            throw new ClusterException(fleet.unreachable().get());
        }
        List<FleetTopology> all = fleet.topologies().stream()
                .sorted(Comparator.comparing(FleetTopology::name))
                .toList();
        if (json) {
            console.json(new Listing(all.stream().map(StatusCommand::line).toList()));
        } else {
            console.print(all.isEmpty() ? "There are no topologies on " + cluster.address() + "." : table(all));
            all.stream()
                    .filter(one -> one.verdict().state().isTrouble())
                    .forEach(one ->
                            console.print(one.name() + ": " + one.verdict().reason()));
        }
        return all.stream().map(FleetTopology::verdict).toList();
    }

    private static Line line(FleetTopology one) {
        TopologySummary summary = one.summary();
        return new Line(
                summary.name(),
                summary.id(),
                summary.status().name(),
                summary.uptime().toSeconds(),
                summary.workers(),
                summary.executors(),
                summary.tasks(),
                VerdictReport.of(one.verdict()));
    }

    private static String table(List<FleetTopology> all) {
        ConsoleTable table =
                new ConsoleTable(3, "TOPOLOGY", "ID", "STATUS", "UP", "WORKERS", "EXECUTORS", "TASKS", "VERDICT");
        for (FleetTopology one : all) {
            TopologySummary summary = one.summary();
            table.add(
                    summary.name(),
                    summary.id(),
                    summary.status().name(),
                    Durations.spell(summary.uptime()),
                    String.valueOf(summary.workers()),
                    String.valueOf(summary.executors()),
                    String.valueOf(summary.tasks()),
                    one.verdict().state().label());
        }
        return table.toString();
    }

    private Verdict describe(Cluster cluster, TopologySummary summary)
            throws ClusterException, IOException, InterruptedException {
        LiveTopology live = watch(new TopologyWatch(cluster, summary.id())::refresh, this::patience);
        TopologyReport report = TopologyReport.of(live);
        if (json) {
            console.json(report);
        } else {
            console.print(live.verdict().state().label() + ": " + live.verdict().reason());
            console.print(report.table());
            console.print(report.lastErrors());
        }
        return live.verdict();
    }

    /** Asks for the time that the user chose, or for as long as the latest answer is worth waiting on. */
    private <T> T watch(Poller.Question<T> question, Function<T, Duration> patience)
            throws ClusterException, InterruptedException {
        long start = System.nanoTime();
        while (true) {
            T answer = question.ask();
            long left = start + Math.max(time.toNanos(), patience.apply(answer).toNanos()) - System.nanoTime();
            if (left <= 0) {
                return answer;
            }
            TimeUnit.NANOSECONDS.sleep(Math.min(left, POLL.toNanos()));
        }
    }

    private Duration patience(LiveTopology live) {
        return patience(live.verdict(), live.reading().config().hasProbe());
    }

    private Duration patience(Verdict verdict, boolean settledSoon) {
        boolean open = verdict.cause() == Verdict.Cause.NO_EVIDENCE_YET || verdict.cause() == Verdict.Cause.STALE;
        if (check && verdict.isOpen()) {
            return FOR_CHECK;
        }
        return open && settledSoon ? WITH_PROBE : Duration.ZERO;
    }
}
