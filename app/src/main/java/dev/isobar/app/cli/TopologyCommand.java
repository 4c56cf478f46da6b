package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Parameters;

/** A command about one topology on a cluster. */
abstract class TopologyCommand extends Subcommand {
    @ArgGroup(multiplicity = "1")
    ClusterOptions options = new ClusterOptions();

    @Parameters(index = "0", paramLabel = "TOPOLOGY", description = "A topology's name or id.")
    String nameOrId = "";

    @Override
    public final Integer call() throws Exception {
        TargetCluster target = options.connect(environment());
        TopologySummary topology = target.cluster().find(nameOrId);
        return exitStatus(withWorkflows(workflows -> act(workflows, target, topology)));
    }

    /** Returns whether the work was done. */
    abstract boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception;
}
