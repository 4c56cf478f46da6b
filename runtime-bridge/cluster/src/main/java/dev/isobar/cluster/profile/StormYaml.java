package dev.isobar.cluster.profile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.nimbus.NimbusAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A profile drafted from a {@code storm.yaml}. Passwords in the file are not taken.
 *
 * @param notes what was guessed or could not be carried over, in sentences for the user
 */
public record StormYaml(ClusterProfile profile, List<String> notes) {
    private static final String JAAS_FILE = "java.security.auth.login.config";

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
                Optional<String> user = login(file, config, notes).flatMap(StormClientLogin::user);
                profile.nimbusLogin(ClusterProfile.NimbusAuth.DIGEST, user.orElse(System.getProperty("user.name")));
                notes.add(
                        user.isPresent()
                                ? "Give the Nimbus password; it was not copied."
                                : "Check the Nimbus user, and give its password.");
            } else if (transport.endsWith(".KerberosSaslTransportPlugin")) {
                profile.nimbusLogin(ClusterProfile.NimbusAuth.KERBEROS, "");
            } else if (!transport.endsWith("SimpleTransportPlugin")) {
                profile.nimbus(List.of());
                notes.add(
                        "Isobar cannot use Nimbus's transport %s, so this cluster can be watched but not submitted to."
                                .formatted(transport));
            }
            webLogin(config, profile, notes);
            autoCredentials(config, profile, notes);
            if (profile.build().usesKerberos()) {
                kerberos(login(file, config, notes), profile, notes);
            }
            return new StormYaml(profile.build(), notes.stream().distinct().toList());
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

    private static Optional<StormClientLogin> login(Path file, JsonNode config, List<String> notes) {
        return config.hasNonNull(JAAS_FILE)
                ? StormClientLogin.read(file, config.path(JAAS_FILE).asText(), notes)
                : Optional.empty();
    }

    private static void webLogin(JsonNode config, ProfileBuilder profile, List<String> notes) {
        if (!config.hasNonNull("ui.filter")) {
            return;
        }
        String filter = config.path("ui.filter").asText();
        if ((filter + " " + config.path("ui.filter.params").path("type").asText())
                .matches("(?i).*(kerberos|spnego).*")) {
            profile.uiLogin(ClusterProfile.UiAuth.KERBEROS, "");
            notes.add(
                    "Name the log viewers' hosts, such as *.storm.example.com: tickets go only to hosts that the profile names.");
        } else {
            notes.add("Storm UI has the filter %s. Choose the sign-in that it takes.".formatted(filter));
        }
    }

    private static void autoCredentials(JsonNode config, ProfileBuilder profile, List<String> notes) {
        List<String> plugins = config.path("topology.auto-credentials")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
        profile.autoCredentials(plugins);
        if (plugins.contains(KerberosLogin.AUTO_TGT)) {
            notes.add("The file lists AutoTGT, so each submit gives your Kerberos ticket to the topology's workers.");
        }
    }

    private static void kerberos(Optional<StormClientLogin> login, ProfileBuilder profile, List<String> notes) {
        if (login.isEmpty()) {
            notes.add("Your own Kerberos ticket is used. Check that Nimbus's Kerberos service is named %s."
                    .formatted(ClusterProfile.USUAL_NIMBUS_SERVICE));
            return;
        }
        StormClientLogin client = login.get();
        profile.nimbusService(client.service())
                .kerberos(new KerberosIdentity(client.principal().orElse(""), client.keytab(), client.ticketCache()));
        client.keytab()
                .ifPresent(keytab -> notes.add("Isobar signs in as %s, with the keytab %s."
                        .formatted(client.principal().orElse(""), keytab)));
    }
}
