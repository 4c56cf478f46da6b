package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "activate", description = "Lets a topology's spouts emit again.")
final class ActivateCommand extends TopologyCommand {
    @Option(
            names = {"-y", "--yes"},
            hidden = true,
            description = "Accepted like the other actions'; this one never asks.")
    boolean yes;

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        workflows.control().activate(target, topology);
        console.print("Activated " + target.describe(topology.name()) + ".");
        return true;
    }
}
