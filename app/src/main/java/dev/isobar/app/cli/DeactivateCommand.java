package dev.isobar.app.cli;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.TargetCluster;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "deactivate", description = "Stops a topology's spouts, and leaves its workers running.")
final class DeactivateCommand extends TopologyCommand {
    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    boolean act(Workflows workflows, TargetCluster target, TopologySummary topology) throws Exception {
        if (!workflows.control().deactivate(target, topology, confirmation.on(console))) {
            return false;
        }

        console.print("Deactivated " + target.describe(topology.name()) + ".");
        return true;
    }
}
