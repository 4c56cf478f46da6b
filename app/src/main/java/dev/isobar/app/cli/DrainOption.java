package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long the spouts are stopped before the workers are, so that tuples under way can finish. */
final class DrainOption {
    @Option(
            names = {"-w", "--wait"},
            paramLabel = "TIME",
            description = "How long to let tuples drain first. By default, the topology's message timeout.")
    @Nullable
    Duration time;

    Duration orElse(Duration usual) {
        return time != null ? time : usual;
    }

    Duration of(Cluster cluster, TopologySummary topology) throws ClusterException {
        return time != null ? time : cluster.read(topology.id()).config().messageTimeout();
    }
}
