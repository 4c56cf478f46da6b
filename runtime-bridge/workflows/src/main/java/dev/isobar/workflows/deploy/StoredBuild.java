package dev.isobar.workflows.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.submit.Submission;
import java.util.List;

/**
 * A build that can be submitted again.
 *
 * @param credentials the keys of the credentials that it needs. Their values are never kept with it.
 */
record StoredBuild(Submission submission, List<String> credentials) {
    /** For a build that this Isobar is submitting. */
    static StoredBuild of(Submission submission) {
        return new StoredBuild(
                submission, submission.credentials().keySet().stream().sorted().toList());
    }

    /**
     * For a build that was read from a cluster. Storm returns no credentials, so the secrets' names are searched for in
     * the serialized components and the config.
     */
    static StoredBuild retrieved(Submission submission) {
        String text = new String(submission.topology(), ISO_8859_1) + submission.configJson();
        return new StoredBuild(
                submission,
                Secrets.namesIn(text).stream()
                        .distinct()
                        .sorted()
                        .map(Secrets::credentialKey)
                        .toList());
    }
}
