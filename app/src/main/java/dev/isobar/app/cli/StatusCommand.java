package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.schema.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Lists a cluster's topologies, or one topology's components.")
final class StatusCommand extends Subcommand {
    private static final Duration POLL = Duration.ofSeconds(2);

    record Listing(List<Line> topologies) {}

    record Line(String name, String id, String status, long uptimeSeconds, int workers, int executors, int tasks) {}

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

    @Override
    public Integer call() throws Exception {
        Cluster cluster = options.connect(environment()).cluster();
        if (topology == null) {
            list(cluster);
        } else {
            describe(cluster, cluster.find(topology));
        }
        return ExitCode.OK;
    }

    private void list(Cluster cluster) throws ClusterException, IOException {
        List<TopologySummary> all = cluster.topologies();
        if (json) {
            console.json(new Listing(all.stream()
                    .map(summary -> new Line(
                            summary.name(),
                            summary.id(),
                            summary.status().name(),
                            summary.uptime().toSeconds(),
                            summary.workers(),
                            summary.executors(),
                            summary.tasks()))
                    .toList()));
            return;
        }
        ConsoleTable table = new ConsoleTable(3, "TOPOLOGY", "ID", "STATUS", "UP", "WORKERS", "EXECUTORS", "TASKS");
        all.forEach(summary -> table.add(
                summary.name(),
                summary.id(),
                summary.status().name(),
                Durations.spell(summary.uptime()),
                String.valueOf(summary.workers()),
                String.valueOf(summary.executors()),
                String.valueOf(summary.tasks())));
        console.print(all.isEmpty() ? "There are no topologies on " + cluster.address() + "." : table.toString());
    }

    private void describe(Cluster cluster, TopologySummary summary)
            throws ClusterException, IOException, InterruptedException {
        TopologyWatch watch = new TopologyWatch(cluster, summary.id());
        LiveTopology live = watch.refresh();
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
            TimeUnit.NANOSECONDS.sleep(Math.min(left, POLL.toNanos()));
            live = watch.refresh();
        }
        TopologyReport report = TopologyReport.of(live);
        if (json) {
            console.json(report);
        } else {
            console.print(report.table());
            console.print(report.lastErrors());
        }
    }
}
