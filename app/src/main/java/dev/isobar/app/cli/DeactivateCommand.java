package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.reading.TopologySummary;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "deactivate", description = "Stops a topology's spouts, and leaves its workers running.")
final class DeactivateCommand extends TopologyCommand {
    @Mixin
    Consent consent = new Consent();

    @Override
    boolean act(Cluster cluster, TopologySummary topology) throws ClusterException, IOException {
        if (!consent.to("Deactivate " + both(cluster, topology) + "?", console())) {
            return false;
        }
        cluster.deactivate(topology);
        mark(options.key(cluster), topology, Mark.Kind.DEACTIVATED);
        console().print("Deactivated " + both(cluster, topology) + ".");
        return true;
    }
}
