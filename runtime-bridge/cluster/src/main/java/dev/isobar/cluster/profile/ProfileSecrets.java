package dev.isobar.cluster.profile;

import dev.isobar.cluster.failure.ClusterException;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Profiles' passwords and tokens: from the environment if it has them, and otherwise from the keychain. */
public final class ProfileSecrets {
    private final Keychain keychain;
    private final Map<String, String> environment;

    /** In the app: {@code new ProfileSecrets(Keychain.system(), System.getenv())}. */
    public ProfileSecrets(Keychain keychain, Map<String, String> environment) {
        this.keychain = keychain;
        this.environment = environment;
    }

    /** Saves a secret in the keychain. With no keychain, the failure names the environment variable to set instead. */
    public void put(String profileName, ProfileSecret secret, String value) throws ClusterException {
        try {
            keychain.put(account(profileName, secret), value);
        } catch (IOException e) {
            throw new ClusterException(
                    "Cannot save the %s of \"%s\": %s. Set the environment variable %s instead."
                            .formatted(secret.label(), profileName, e.getMessage(), secret.variable(profileName)),
                    e);
        }
    }

    /** These secrets with some of a profile's replaced, to try them before they are saved. */
    public ProfileSecrets trying(String profileName, Map<ProfileSecret, String> values) {
        Map<String, String> overlaid = new HashMap<>(environment);
        values.forEach((secret, value) -> overlaid.put(secret.variable(profileName), value));
        return new ProfileSecrets(keychain, overlaid);
    }

    public boolean has(String profileName, ProfileSecret secret) {
        return find(profileName, secret).isPresent();
    }

    /** Takes all of a profile's secrets out of the keychain. */
    public void forget(String profileName) {
        Arrays.stream(ProfileSecret.values()).forEach(secret -> keychain.remove(account(profileName, secret)));
    }

    public Optional<String> find(String profileName, ProfileSecret secret) {
        return Optional.ofNullable(environment.get(secret.variable(profileName)))
                .or(() -> keychain.get(account(profileName, secret)));
    }

    String require(String profileName, ProfileSecret secret) throws ClusterException {
        return find(profileName, secret)
                .orElseThrow(
                        () -> new ClusterException("The %s of \"%s\" is not in the keychain. Save it there, or set %s."
                                .formatted(secret.label(), profileName, secret.variable(profileName))));
    }

    private static String account(String profileName, ProfileSecret secret) {
        return "cluster/" + profileName + "/" + secret.name().toLowerCase(Locale.ROOT);
    }
}
