package dev.isobar.workflows.deploy;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ProfileSecret;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the credentials that a submission takes to a cluster: the project's secrets, the password of the profile's store,
 * and what {@code topology.auto-credentials} gives.
 */
public record Credentials(ProjectSecrets project, Clusters clusters) {

    private static final String PREFIX = Secrets.credentialKey("");

    Map<String, String> of(String cluster, Collection<String> names) throws WorkflowException {
        Map<String, String> credentials = new HashMap<>();
        for (String name : names) {
            Optional<String> ofProfile = name.equals(Clusters.STORE_PASSWORD)
                    ? clusters.secrets().find(cluster, ProfileSecret.STATE_STORE)
                    : Optional.empty();
            credentials.putAll(
                    ofProfile.isPresent()
                            ? Map.of(Secrets.credentialKey(name), ofProfile.get())
                            : project.credentials(cluster, List.of(name)));
        }
        return credentials;
    }

    /** Keeps a secret's value where {@link #of} looks for it. */
    void put(String cluster, String name, String value) throws IOException, ClusterException {
        if (name.equals(Clusters.STORE_PASSWORD)) {
            clusters.secrets().put(cluster, ProfileSecret.STATE_STORE, value);
        } else {
            project.put(cluster, name, value);
        }
    }

    AutoCredentials automatic(String cluster) throws WorkflowException {
        try {
            return clusters.profiles().names().contains(cluster)
                    ? new AutoCredentials(Optional.of(clusters.profiles().load(cluster)))
                    : AutoCredentials.IN_SANDBOX;
        } catch (ClusterException e) {
            throw new WorkflowException(String.valueOf(e.getMessage()), e);
        }
    }

    /** The build with the values that its secrets have now, and fresh automatic credentials. */
    Submission restore(String cluster, StoredBuild build) throws WorkflowException {
        Submission whole = build.submission();
        for (MaskedSetting setting : build.lacking()) {
            whole = setting.setIn(whole, valueOf(cluster, whole, setting));
        }
        Submission restored =
                automatic(cluster).checkedFor(build).addTo(whole.withCredentials(of(cluster, secretsOf(build))));
        for (String key : build.credentials()) {
            if (!restored.credentials().containsKey(key)) {
                throw new WorkflowException(
                        "The main class of that build, or a plug-in, gave it the credential %s, which Isobar does not keep. Submit it again."
                                .formatted(key));
            }
        }
        return restored;
    }

    private String valueOf(String cluster, Submission build, MaskedSetting setting) throws WorkflowException {
        try {
            return project.value(cluster, setting.secretIn(build));
        } catch (WorkflowException.LacksSecret e) {
            throw new WorkflowException.LacksSecret(
                    e.name(),
                    "That build needs its setting %s, which Nimbus masks and Isobar keeps in no file. %s"
                            .formatted(setting.key(), e.getMessage()));
        }
    }

    /** The build with the settings that it lacks, from its run on the cluster. They also go into the keychain, for when that run is gone. */
    StoredBuild complete(String cluster, StoredBuild build, Submission running) throws WorkflowException {
        Submission whole = build.submission();
        for (MaskedSetting setting : build.lacking()) {
            Optional<String> value = running.given().get(setting.key());
            if (value.isPresent()) {
                whole = setting.setIn(whole, value.get());
            }
            if (value.isPresent() && running.unmasked().contains(setting.key())) {
                try {
                    project.put(cluster, setting.secretIn(whole), value.get());
                } catch (IOException noKeychain) {
                    // Only a later rollback or flush needs the value, and it asks for it before it changes anything.
                }
            }
        }
        return new StoredBuild(whole, build.credentials(), List.of());
    }

    /**
     * As {@link #restore}, but skips missing secrets, for when not running at all would be worse. Values in {@code
     * known} take precedence.
     */
    Submission restoreAvailable(String cluster, StoredBuild build, Map<String, String> known) {
        Map<String, String> credentials = new HashMap<>();
        try {
            credentials.putAll(automatic(cluster).checkedFor(build).fetch(build.submission()));
        } catch (WorkflowException lacking) {
            // The components that need them report an error, and they can be uploaded then.
        }
        for (String name : secretsOf(build)) {
            try {
                credentials.putAll(of(cluster, List.of(name)));
            } catch (WorkflowException lacking) {
                // The workers may have the secret in their environment, and report an error if not.
            }
        }
        credentials.putAll(known);
        return build.submission().withCredentials(credentials);
    }

    static List<String> secretsOf(StoredBuild build) {
        return build.credentials().stream()
                .filter(key -> key.startsWith(PREFIX))
                .map(key -> key.substring(PREFIX.length()))
                .toList();
    }
}
