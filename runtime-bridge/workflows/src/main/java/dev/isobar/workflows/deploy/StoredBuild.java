package dev.isobar.workflows.deploy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.submit.Submission;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A build that can be submitted again.
 *
 * @param credentials the keys of the credentials that it needs. Their values are never kept with it.
 * @param lacking the settings that its config is without
 */
record StoredBuild(Submission submission, List<String> credentials, List<MaskedSetting> lacking) {
    /** For a build that this Isobar is submitting. */
    static StoredBuild of(Submission submission) {
        return new StoredBuild(
                submission, submission.credentials().keySet().stream().sorted().toList(), List.of());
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
                        .toList(),
                List.of());
    }

    /** The build as it may be written to a file: with no value that Nimbus masks. */
    StoredBuild withoutMaskedValues() {
        Stream<MaskedSetting> removed =
                submission.unmasked().stream().sorted().map(key -> new MaskedSetting(key, !submission.hasText(key)));
        return new StoredBuild(
                submission.withConfig(submission.unmasked(), Map.of()),
                credentials,
                Stream.concat(lacking.stream(), removed).toList());
    }
}
