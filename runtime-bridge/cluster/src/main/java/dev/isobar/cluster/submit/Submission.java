package dev.isobar.cluster.submit;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.reading.TopologyConfig;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A topology that is ready to start.
 *
 * @param name of letters, digits, {@code _} and {@code -} only
 * @param topology a {@code StormTopology} as Storm's {@code Utils.thriftSerialize} writes it: Thrift's binary protocol
 * @param configJson the topology's config, a JSON object; it is public on the cluster, so it must hold no secret
 * @param credentials secrets, which reach the workers as Storm credentials
 * @param unmasked the config's keys whose values Nimbus shows only as a mask. Those values must not be shown or stored
 */
@SuppressWarnings("ArrayRecordComponent") // The bytes are only passed on; submissions are never compared.
public record Submission(
        String name,
        Path jar,
        byte[] topology,
        String configJson,
        Map<String, String> credentials,
        Set<String> unmasked) {
    private static final Pattern SAFE_NAME = Pattern.compile("[A-Za-z0-9_-]{1,200}");

    /** Throws {@link IllegalArgumentException}, with a sentence for the user, if the name is not safe. */
    public Submission {
        if (!isSafeName(name)) {
            throw new IllegalArgumentException(
                    "\"%s\" cannot name a topology: use 1 to 200 of A-Z, a-z, 0-9, _ and -.".formatted(name));
        }
        credentials = Map.copyOf(credentials);
        unmasked = Set.copyOf(unmasked);
    }

    public Submission(String name, Path jar, byte[] topology, String configJson, Map<String, String> credentials) {
        this(name, jar, topology, configJson, credentials, Set.of());
    }

    /** Nimbus accepts more names than these, but killing a topology with a space in its name can halt a supervisor. */
    public static boolean isSafeName(String name) {
        return SAFE_NAME.matcher(name).matches();
    }

    /** A copy named {@code name-yyyyMMdd-HHmmss} (UTC), to run beside an earlier submission. */
    public Submission withTimestamp(Instant now) {
        String stamp =
                DateTimeFormatter.ofPattern("-yyyyMMdd-HHmmss", Locale.ROOT).format(now.atOffset(ZoneOffset.UTC));
        return new Submission(name + stamp, jar, topology, configJson, credentials, unmasked);
    }

    /** The submission's own settings, with none of a cluster's. */
    public TopologyConfig given() {
        Map<String, String> values = new HashMap<>();
        config().forEachEntry((key, value) -> {
            if (!value.isNull()) {
                values.put(key, value.isTextual() ? value.asText() : value.toString());
            }
        });
        return new TopologyConfig(values);
    }

    /** A copy with some keys removed from the config, and then others added. */
    public Submission withConfig(Set<String> removed, Map<String, ?> added) {
        ObjectNode config = config().remove(removed);
        added.forEach(config::putPOJO);
        Set<String> left = new HashSet<>(unmasked);
        left.removeAll(removed);
        return new Submission(name, jar, topology, config.toString(), credentials, left);
    }

    /** A copy with the real value of a setting that Nimbus masks. */
    public Submission withUnmasked(String key, Object value) {
        Set<String> all = new HashSet<>(unmasked);
        all.add(key);
        return new Submission(name, jar, topology, config().putPOJO(key, value).toString(), credentials, all);
    }

    /** Whether the config has a text under this key, as opposed to a list, a map or the like. */
    public boolean hasText(String key) {
        return config().path(key).isTextual();
    }

    public Submission withCredentials(Map<String, String> others) {
        return new Submission(name, jar, topology, configJson, others, unmasked);
    }

    private ObjectNode config() {
        try {
            return new ObjectMapper().readValue(configJson, ObjectNode.class);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("The config of \"%s\" is not a JSON object.".formatted(name), e);
        }
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return name + " (" + jar + ")";
    }
}
