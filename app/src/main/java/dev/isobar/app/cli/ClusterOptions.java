package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.rest.RestCluster;
import picocli.CommandLine.Option;

/** The cluster that a command talks to. */
final class ClusterOptions {
    @Option(names = "--ui", required = true, paramLabel = "URL", description = "The address of the cluster's Storm UI.")
    String ui = "";

    Cluster connect() throws UsageException {
        try {
            return RestCluster.at(ui);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
