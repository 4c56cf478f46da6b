package dev.isobar.workflows.deploy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.api.Passwords;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.config.ConfigObjects;
import dev.isobar.compiler.config.StormConfig;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.check.Problem;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Settings that win over those of a jar's main class, as with {@code storm jar -c}. */
public final class ConfigOverrides {
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();
    private final List<Problem> problems;

    /**
     * Each value is JSON if it can be read so, and otherwise text.
     *
     * @throws IllegalArgumentException for a secret, or for a value that Nimbus would refuse after the running topology
     *     has been killed
     */
    public ConfigOverrides(Map<String, String> typed) {
        Map<String, ConfigValue> settings = new LinkedHashMap<>();
        typed.forEach((key, text) -> {
            if (key.isBlank()) {
                throw new IllegalArgumentException("A setting needs a key before its =.");
            }
            Object value = valueOf(text);
            if (Passwords.isIn(key, text)) {
                throw new IllegalArgumentException(
                        key + " holds a secret, and a topology's config is in Storm UI and in every worker's log.");
            }
            values.put(key, value);
            if (value != null) {
                settings.put(key, ConfigObjects.toValue(value));
            }
        });
        problems =
                settings.isEmpty() ? List.of() : new StormConfig().problems(Optional.empty(), new Settings(settings));
        problems.stream().filter(Problem::isError).findFirst().ifPresent(error -> {
            throw new IllegalArgumentException(error.sentence());
        });
    }

    /** Sentences on keys that Storm would ignore. */
    public List<String> warnings() {
        return problems.stream().map(Problem::sentence).toList();
    }

    /** Each value as JSON, which Storm reads back as the same. */
    public Map<String, String> asJson() {
        Map<String, String> json = new LinkedHashMap<>();
        values.forEach((key, value) -> json.put(key, String.valueOf(JSON.<JsonNode>valueToTree(value))));
        return json;
    }

    public Submission applyTo(Submission submission) {
        return submission.withConfig(Set.of(), values);
    }

    private static @Nullable Object valueOf(String text) {
        try {
            return JSON.readValue(text, Object.class);
        } catch (JsonProcessingException notJson) {
            return text;
        }
    }
}
