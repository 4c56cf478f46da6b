package dev.isobar.workflows.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.submit.Submission;
import java.util.List;

/**
 * A build that can be submitted again.
 *
 * @param credentials the keys of those that it must be given then. Their values are never kept with it.
 */
record StoredBuild(Submission submission, List<String> credentials) {
    /** One that is being submitted from here. */
    static StoredBuild of(Submission submission) {
        return new StoredBuild(
                submission, submission.credentials().keySet().stream().sorted().toList());
    }

    /** One that was read from a cluster. Storm gives back no credentials, but the components spell out the secrets they use. */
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
