package dev.isobar.workflows;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Builds drawings for clusters other than the sandbox. */
public record Submitter(Home home, Builder builder, Clusters clusters, ProjectSecrets secrets) {

    /**
     * Checks and builds, makes sure that the cluster can run the result, and looks for a running topology of its name.
     * Nothing on the cluster is changed. Interrupt the thread to cancel.
     *
     * @param bindings its overrides win over the profile's parameters, which win over the file's
     * @param timestamp added to the name, to run beside earlier submissions
     */
    public Shipment prepare(
            Topology topology,
            Bindings bindings,
            ClusterProfile profile,
            Optional<Instant> timestamp,
            Consumer<Progress> progress)
            throws RunException, InterruptedException {
        progress.accept(new Progress("Checking", 0));
        CheckedTopology checked = builder.approve(forCluster(topology, profile), bindings, Workers.ELSEWHERE);
        Map<String, String> credentials = secrets.credentials(profile.name(), checked);
        try {
            Cluster cluster = clusters.connect(profile);
            Deployer deployer = cluster.deployer();
            Builder.Built built = builder.build(checked, Workers.ELSEWHERE, credentials, progress);
            try {
                progress.accept(new Progress("Asking " + profile.name(), 0.6));
                Submission submission =
                        timestamp.map(built.submission()::withTimestamp).orElse(built.submission());
                deployer.check(submission);
                return new Shipment(
                        cluster,
                        checked.problems(),
                        submission,
                        builder.generate(checked, Workers.ELSEWHERE).workerPaths(),
                        replacing(cluster, profile.name(), submission),
                        built);
            } catch (ClusterException | IOException | InterruptedException | RuntimeException e) {
                built.close();
                throw e;
            }
        } catch (IOException | ClusterException e) {
            throw RunException.unlessCancelled(e);
        }
    }

    /** The same for a jar that was built elsewhere, of which it ships a copy with the probe added. */
    public Shipment prepare(Submission foreign, Cluster cluster, String clusterName, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        try {
            Deployer deployer = cluster.deployer();
            Path folder = Files.createTempDirectory("isobar-build");
            Submission submission = new Submission(
                    foreign.name(),
                    folder.resolve(foreign.name() + ".jar"),
                    foreign.topology(),
                    foreign.configJson(),
                    foreign.credentials());
            Builder.Built built = new Builder.Built(submission, folder);
            try {
                progress.accept(new Progress("Adding the probe", 0.4));
                ProbeJar.copyWithProbe(foreign.jar(), submission.jar());
                progress.accept(new Progress("Asking " + clusterName, 0.6));
                deployer.check(submission);
                return new Shipment(
                        cluster, List.of(), submission, List.of(), replacing(cluster, clusterName, submission), built);
            } catch (ClusterException | IOException | InterruptedException | RuntimeException e) {
                built.close();
                throw e;
            }
        } catch (IOException | ClusterException e) {
            throw RunException.unlessCancelled(e);
        }
    }

    /** With the values that a cluster's profile gives its parameters. */
    public static Topology forCluster(Topology topology, ClusterProfile profile) {
        Map<String, String> parameters = new LinkedHashMap<>(topology.parameters());
        parameters.replaceAll((name, value) -> profile.parameters().getOrDefault(name, value));
        return topology.withParameters(parameters);
    }

    private Optional<Redeploy> replacing(Cluster cluster, String clusterName, Submission submission)
            throws ClusterException, IOException, InterruptedException {
        Path previous = Files.createDirectories(home.previousJars().resolve(clusterName))
                .resolve(submission.name() + ".jar");
        try {
            return Optional.of(Redeploy.prepare(cluster, submission, previous));
        } catch (NoSuchTopologyException nameIsFree) {
            return Optional.empty();
        }
    }
}
