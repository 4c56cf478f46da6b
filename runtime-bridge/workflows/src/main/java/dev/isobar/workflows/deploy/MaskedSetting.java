package dev.isobar.workflows.deploy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.workflows.interaction.WorkflowException;

/**
 * A setting that Nimbus masks, and that is therefore left out of a stored build. Its value is kept as a secret.
 *
 * @param json whether the value is JSON, such as a map, and not a text
 */
record MaskedSetting(String key, boolean json) {
    /** Such as {@code shop-db-password}, for the setting {@code db.password} of the topology {@code shop}. */
    String secretIn(Submission build) {
        return (build.name() + "-" + key).replaceAll("[^A-Za-z0-9_-]", "-");
    }

    Submission setIn(Submission build, String value) throws WorkflowException {
        try {
            return build.withUnmasked(key, json ? new ObjectMapper().readTree(value) : value);
        } catch (JsonProcessingException quotesTheSecret) {
            throw new WorkflowException(
                    "The secret %s must be JSON, as the setting %s was.".formatted(secretIn(build), key));
        }
    }
}
