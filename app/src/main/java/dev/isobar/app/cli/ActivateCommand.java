package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.reading.TopologySummary;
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
    boolean act(Cluster cluster, TopologySummary topology) throws Exception {
        with(workflows -> {
            workflows.activation().activate(options.target(cluster), topology);
            return true;
        });
        console().print("Activated " + both(cluster, topology) + ".");
        return true;
    }
}
