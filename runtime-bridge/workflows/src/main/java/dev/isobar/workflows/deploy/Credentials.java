package dev.isobar.workflows.deploy;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.profile.ProfileSecret;
import dev.isobar.cluster.profile.ProfileSecrets;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.WorkflowException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the values of the secrets that a submission takes to a cluster: the project's, and the password of the profile's store. */
public record Credentials(ProjectSecrets project, ProfileSecrets profiles) {

    private static final String PREFIX = Secrets.credentialKey("");

    Map<String, String> of(String cluster, Collection<String> names) throws WorkflowException {
        Map<String, String> credentials = new HashMap<>();
        for (String name : names) {
            Optional<String> ofProfile = name.equals(Clusters.STORE_PASSWORD)
                    ? profiles.find(cluster, ProfileSecret.STATE_STORE)
                    : Optional.empty();
            credentials.putAll(
                    ofProfile.isPresent()
                            ? Map.of(Secrets.credentialKey(name), ofProfile.get())
                            : project.credentials(cluster, List.of(name)));
        }
        return credentials;
    }

    /** The build with the values that its secrets have now. */
    Submission restore(String cluster, StoredBuild build) throws WorkflowException {
        for (String key : build.credentials()) {
            if (!key.startsWith(PREFIX)) {
                throw new WorkflowException(
                        "The main class of that build gave it the credential %s, which Isobar does not keep. Submit its jar again."
                                .formatted(key));
            }
        }
        return build.submission().withCredentials(of(cluster, secretsOf(build)));
    }

    /**
     * As {@link #restore}, but skips missing secrets, for when not running at all would be worse. Values in {@code
     * known} take precedence.
     */
    Submission restoreAvailable(String cluster, StoredBuild build, Map<String, String> known) {
        Map<String, String> credentials = new HashMap<>();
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

    private static List<String> secretsOf(StoredBuild build) {
        return build.credentials().stream()
                .filter(key -> key.startsWith(PREFIX))
                .map(key -> key.substring(PREFIX.length()))
                .toList();
    }
}
