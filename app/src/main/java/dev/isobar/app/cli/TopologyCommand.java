package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.reading.TopologySummary;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

/** A command about one topology on a cluster. */
abstract class TopologyCommand extends Subcommand {
    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(index = "0", paramLabel = "TOPOLOGY", description = "A topology's name or id.")
    String nameOrId = "";

    @Override
    public final Integer call() throws Exception {
        Cluster cluster = options.connect(world());
        return act(cluster, cluster.find(nameOrId)) ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** Returns whether the work was done. */
    abstract boolean act(Cluster cluster, TopologySummary topology) throws Exception;

    /** Such as {@code "trends" on prod (nimbus:6627)}. */
    String both(Cluster cluster, TopologySummary topology) {
        return options.target(cluster).describe(topology.name());
    }
}
