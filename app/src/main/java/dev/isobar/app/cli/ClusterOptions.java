package dev.isobar.app.cli;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.ProjectSecrets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The cluster that a command talks to: exactly one of these is given. */
final class ClusterOptions {
    @Option(
            names = "--cluster",
            required = true,
            paramLabel = "NAME",
            description = "A cluster's profile; see isobar cluster.")
    @Nullable
    String name;

    @Option(
            names = "--ui",
            required = true,
            paramLabel = "URL",
            description = "The address of a Storm UI that needs no sign-in.")
    String ui = "";

    static ClusterProfile profile(CommandEnvironment environment, String name) throws UsageException, ClusterException {
        if (name.equalsIgnoreCase(ProjectSecrets.SANDBOX)) {
            throw new UsageException(
                    "A sandbox belongs to the window or the \"isobar run\" that started it, and ends with it. Name another cluster.");
        }
        return environment.clusters().profiles().load(name);
    }

    TargetCluster connect(CommandEnvironment environment) throws UsageException, ClusterException {
        if (name != null) {
            return connect(environment, name);
        }
        Cluster cluster = UsageException.ifRefused(() -> RestCluster.at(ui));
        return new TargetCluster(
                cluster.address(), environment.clusters().acknowledgedErrors().markedIn(cluster));
    }

    static TargetCluster connect(CommandEnvironment environment, String profile)
            throws UsageException, ClusterException {
        return new TargetCluster(profile, environment.clusters().connect(profile(environment, profile)));
    }
}
