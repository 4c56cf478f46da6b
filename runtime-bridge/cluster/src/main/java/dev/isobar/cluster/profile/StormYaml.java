package dev.isobar.cluster.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.nimbus.NimbusAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A profile drafted from a {@code storm.yaml}. Passwords in the file are not taken.
 *
 * @param notes what was guessed or could not be carried over, in sentences for the user
 */
public record StormYaml(ClusterProfile profile, List<String> notes) {
    private static final Pattern JAAS_CLIENT_USER =
            Pattern.compile("StormClient\\s*\\{[^}]*?username\\s*=\\s*\"([^\"]+)\"");

    /** Throws {@link ClusterException} if the file cannot be read or names no Nimbus. */
    public static StormYaml read(Path file, String profileName) throws ClusterException {
        JsonNode config = YamlFiles.read(file, JsonNode.class);
        List<String> seeds =
                config.path("nimbus.seeds").valueStream().map(JsonNode::asText).toList();
        if (seeds.isEmpty()) {
            throw new ClusterException(
                    "%s has no list nimbus.seeds, so it does not say where the cluster is.".formatted(file));
        }
        List<String> notes = new ArrayList<>();
        try {
            ProfileBuilder profile = ClusterProfile.named(profileName).ui(ui(config, seeds.get(0), notes));
            boolean tls = config.path("nimbus.thrift.client.use.tls").asBoolean();
            int port = config.path(tls ? "nimbus.thrift.tls.port" : "nimbus.thrift.port")
                    .asInt(NimbusAddress.USUAL_PORT);
            profile.nimbus(seeds.stream().map(seed -> seed + ":" + port).toList());
            String transport = config.path("storm.thrift.transport").asText("SimpleTransportPlugin");
            if (tls) {
                profile.nimbusLogin(ClusterProfile.NimbusAuth.TLS, "")
                        .trust(path(file, config, "nimbus.thrift.tls.client.truststore.path"))
                        .keyStore(path(file, config, "nimbus.thrift.tls.client.keystore.path"));
                notes.add("Give the passwords of the key store and the trust store; they were not copied.");
            } else if (transport.endsWith(".DigestSaslTransportPlugin")) {
                Optional<String> user = digestUser(path(file, config, "java.security.auth.login.config"));
                profile.nimbusLogin(ClusterProfile.NimbusAuth.DIGEST, user.orElse(System.getProperty("user.name")));
                notes.add(
                        user.isPresent()
                                ? "Give the Nimbus password; it was not copied."
                                : "Check the Nimbus user, and give its password.");
            } else if (!transport.endsWith("SimpleTransportPlugin")) {
                profile.nimbus(List.of());
                notes.add(
                        "Isobar cannot use Nimbus's transport %s, so this cluster can be watched but not submitted to."
                                .formatted(transport));
            }
            return new StormYaml(profile.build(), List.copyOf(notes));
        } catch (IllegalArgumentException e) {
            throw new ClusterException(file + ": " + e.getMessage(), e);
        }
    }

    private static String ui(JsonNode config, String firstSeed, List<String> notes) {
        String host = config.path("ui.host").asText("0.0.0.0");
        int httpsPort = config.path("ui.https.port").asInt();
        boolean guessed = host.equals("0.0.0.0");
        String address = (httpsPort > 0 ? "https://" : "http://")
                + (guessed ? firstSeed : host)
                + ":"
                + (httpsPort > 0 ? httpsPort : config.path("ui.port").asInt(8080));
        if (guessed) {
            notes.add("The file does not say where Storm UI runs. Check that %s is right.".formatted(address));
        }
        return address;
    }

    private static @Nullable Path path(Path file, JsonNode config, String key) {
        return config.hasNonNull(key) ? file.resolveSibling(config.path(key).asText()) : null;
    }

    private static Optional<String> digestUser(@Nullable Path jaasFile) {
        if (jaasFile == null || !Files.isRegularFile(jaasFile)) {
            return Optional.empty();
        }
        try {
            return JAAS_CLIENT_USER
                    .matcher(Files.readString(jaasFile))
                    .results()
                    .findFirst()
                    .map(match -> match.group(1));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
