package dev.isobar.workflows.deploy;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Gives a running topology new values of its secrets, or a fresh ticket, and restarts nothing. Nimbus keeps the
 * credentials that an upload leaves out. Every method blocks.
 */
public record CredentialUpload(Home home, Credentials credentials) {
    private static final String ARRIVAL = " Its workers look for new credentials every 30 s on stock settings.";

    /**
     * What a topology can be given.
     *
     * @param secrets their names
     * @param plugins the classes of its {@code topology.auto-credentials}
     */
    public record Choices(List<String> secrets, List<String> plugins) {}

    private interface BuildUse<T> {
        T of(StoredBuild build) throws WorkflowException, ClusterException, IOException;
    }

    public Choices choices(TargetCluster target, TopologySummary topology)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        return withBuild(target, topology, build -> choices(target, topology, build));
    }

    /**
     * Uploads the values that this computer has. With no secret named and no plug-ins asked for, it uploads all secrets
     * and runs the plug-ins. Returns a sentence, or nothing if the user declines.
     */
    public Optional<String> uploadStored(
            TargetCluster target,
            TopologySummary topology,
            List<String> secrets,
            boolean runPlugins,
            Confirmation confirmation)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        return withBuild(target, topology, build -> {
            Choices all = choices(target, topology, build);
            String named = target.describe(topology.name());
            for (String secret : secrets) {
                if (!all.secrets().contains(secret)) {
                    throw new WorkflowException("%s has no secret %s. It has: %s."
                            .formatted(
                                    named,
                                    secret,
                                    all.secrets().isEmpty() ? "none" : String.join(", ", all.secrets())));
                }
            }
            if (runPlugins && all.plugins().isEmpty()) {
                throw new WorkflowException(
                        "Neither %s nor the profile lists a plug-in in topology.auto-credentials.".formatted(named));
            }
            Choices chosen = secrets.isEmpty() && !runPlugins
                    ? all
                    : new Choices(secrets, runPlugins ? all.plugins() : List.of());
            Map<String, String> values = credentials.of(target.key(), chosen.secrets());
            return confirmation.to("Upload %s to %s?".formatted(describe(chosen), named))
                    ? Optional.of(upload(target, topology, build, chosen, values))
                    : Optional.<String>empty();
        });
    }

    /**
     * Uploads values that the user has typed, by their secrets' names. Then it keeps them in the keychain, so that the
     * next redeploy does not bring the old ones back. Returns a sentence.
     */
    public String uploadTyped(
            TargetCluster target, TopologySummary topology, Map<String, String> typed, boolean runPlugins)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        Map<String, String> values = new HashMap<>();
        typed.forEach((name, value) -> values.put(Secrets.credentialKey(name), value));
        String done = withBuild(target, topology, build -> {
            List<String> plugins = runPlugins ? choices(target, topology, build).plugins() : List.of();
            Choices chosen = new Choices(typed.keySet().stream().sorted().toList(), plugins);
            return upload(target, topology, build, chosen, values);
        });
        try {
            for (Map.Entry<String, String> secret : new TreeMap<>(typed).entrySet()) {
                credentials.put(target.key(), secret.getKey(), secret.getValue());
            }
            return done;
        } catch (IOException | ClusterException noKeychain) {
            return done + " " + noKeychain.getMessage();
        }
    }

    private String upload(
            TargetCluster target,
            TopologySummary topology,
            StoredBuild build,
            Choices chosen,
            Map<String, String> secrets)
            throws WorkflowException, ClusterException {
        Map<String, String> all = new HashMap<>(
                chosen.plugins().isEmpty()
                        ? Map.of()
                        : credentials.automatic(target.key()).checkedFor(build).fetch(build.submission()));
        all.putAll(secrets);
        target.cluster().deployer().uploadCredentials(topology, all);
        return "Uploaded %s.".formatted(describe(chosen)) + ARRIVAL;
    }

    private Choices choices(TargetCluster target, TopologySummary topology, StoredBuild build)
            throws WorkflowException {
        Choices choices = new Choices(
                Credentials.secretsOf(build),
                credentials.automatic(target.key()).plugins(build.submission()));
        if (choices.secrets().isEmpty() && choices.plugins().isEmpty()) {
            throw new WorkflowException(
                    "%s has no secret and no topology.auto-credentials, so there is nothing to upload."
                            .formatted(target.describe(topology.name())));
        }
        return choices;
    }

    private static String describe(Choices chosen) {
        List<String> parts = new ArrayList<>();
        chosen.secrets().forEach(secret -> parts.add("the secret " + secret));
        chosen.plugins().forEach(plugin -> parts.add("fresh credentials from " + plugin.replaceFirst(".*\\.", "")));
        return String.join(" and ", parts);
    }

    /** A build that was submitted from elsewhere is downloaded, since its jar may have the plug-ins. */
    private <T> T withBuild(TargetCluster target, TopologySummary topology, BuildUse<T> use)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        Deployer deployer = target.cluster().deployer();
        if (!Submission.isSafeName(topology.name())) {
            throw new WorkflowException(
                    "Isobar uploads credentials only to a topology with a name that it could submit.");
        }
        Optional<StoredBuild> stored =
                new RunRecord(home.submits(target.key(), topology.name())).build(topology.id(), topology.name());
        if (stored.isPresent()) {
            return use.of(stored.get());
        }
        try (TempFolder scratch = new TempFolder("isobar-running")) {
            return use.of(StoredBuild.retrieved(
                    deployer.retrieve(topology, scratch.folder().resolve("running.jar"))));
        }
    }
}
