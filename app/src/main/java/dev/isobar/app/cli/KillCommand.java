package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.StateAtRisk;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "kill", description = "Drains a topology and removes it. Returns once the cluster has accepted that.")
final class KillCommand extends TopologyCommand {
    @Mixin
    Consent consent = new Consent();

    @Mixin
    Drain drain = new Drain();

    @Override
    boolean act(Cluster cluster, TopologySummary topology) throws ClusterException, IOException {
        String loss = new StateAtRisk(cluster.read(topology.id()).config()).ofEnding();
        if (!consent.to("Kill " + both(cluster, topology) + "? " + loss, console())) {
            return false;
        }
        Duration wait = drain.of(cluster, topology);
        cluster.kill(topology, wait);
        mark(options.key(cluster), topology, Mark.Kind.KILLED);
        console().print("Killed " + both(cluster, topology) + ". Its workers stop in " + Durations.spell(wait) + ".");
        return true;
    }
}
