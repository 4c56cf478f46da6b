package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.reading.TopologySummary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "deactivate", description = "Stops a topology's spouts, and leaves its workers running.")
final class DeactivateCommand extends TopologyCommand {
    @Mixin
    ConsoleConfirmation confirmation = new ConsoleConfirmation();

    @Override
    boolean act(Cluster cluster, TopologySummary topology) throws Exception {
        if (!confirmation.to("Deactivate " + both(cluster, topology) + "?", console())) {
            return false;
        }
        with(workflows -> {
            workflows.activation().deactivate(options.target(cluster), topology);
            return true;
        });
        console().print("Deactivated " + both(cluster, topology) + ".");
        return true;
    }
}
