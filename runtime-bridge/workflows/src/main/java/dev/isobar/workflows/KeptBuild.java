package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.submit.Submission;
import java.util.List;

/**
 * A build that can be submitted again.
 *
 * @param credentials the keys of those that it must be given then. Their values are never kept with it.
 */
record KeptBuild(Submission submission, List<String> credentials) {
    /** One that is being submitted from here. */
    static KeptBuild of(Submission submission) {
        return new KeptBuild(
                submission, submission.credentials().keySet().stream().sorted().toList());
    }

    /** One that was read from a cluster. Storm gives back no credentials, but the components spell out the secrets they use. */
    static KeptBuild retrieved(Submission submission) {
        String text = new String(submission.topology(), ISO_8859_1) + submission.configJson();
        return new KeptBuild(
                submission,
                dev.isobar.model.declaration.Secrets.namesIn(text).stream()
                        .distinct()
                        .sorted()
                        .map(Secrets::credentialKey)
                        .toList());
    }
}
