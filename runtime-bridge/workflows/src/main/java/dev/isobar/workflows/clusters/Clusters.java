package dev.isobar.workflows.clusters;

import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterConnector;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ConnectionCheck;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.cluster.profile.ProfileSecret;
import dev.isobar.cluster.profile.ProfileSecrets;
import dev.isobar.cluster.profile.ProfileStore;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Topology;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.connection.ConnectionOverrides;
import dev.isobar.workflows.home.Home;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** The user's cluster profiles, with their secrets. */
public record Clusters(Home home, ProfileStore profiles, ProfileSecrets secrets) {
    /** The name of the secret under which a profile's {@link ProfileSecret#STATE_STORE} reaches the workers. */
    public static final String STORE_PASSWORD = "isobar-state-store";

    public static Clusters of(Home home, Keychain keychain, Map<String, String> environment) {
        return new Clusters(home, new ProfileStore(home.profiles()), new ProfileSecrets(keychain, environment));
    }

    public Cluster connect(ClusterProfile profile) throws ClusterException {
        return acknowledgedErrors().markedIn(new ClusterConnector(secrets).connect(profile));
    }

    public AcknowledgedErrors acknowledgedErrors() {
        return new AcknowledgedErrors(home.acknowledgedErrors());
    }

    /** {@code unsaved} has passwords to try in place of those that are kept. */
    public List<ConnectionCheck> test(ClusterProfile profile, Map<ProfileSecret, String> unsaved) {
        return new ClusterConnector(secrets.trying(profile.name(), unsaved)).test(profile);
    }

    /** Saves a profile, and puts the given passwords into the keychain. */
    public void save(ClusterProfile profile, Map<ProfileSecret, String> passwords) throws ClusterException {
        checkStore(profile);
        Optional<String> fault = new ConnectionOverrides(profile.connections()).fault();
        if (fault.isPresent()) {
            throw new ClusterException(fault.get() + ".");
        }
        for (Map.Entry<ProfileSecret, String> password : passwords.entrySet()) {
            secrets.put(profile.name(), password.getKey(), password.getValue());
        }
        profiles.save(profile);
    }

    /** Refuses a profile whose state store the workers could not use, or that would put a password in its file. */
    private static void checkStore(ClusterProfile profile) throws ClusterException {
        if (profile.stateStore().isEmpty()) {
            return;
        }
        ClusterProfile.StateStore store = profile.stateStore().get();
        if (Passwords.isEmbeddedIn(store.url())
                || !(store.password().isEmpty() || Secrets.isReference(store.password()))) {
            throw new ClusterException(
                    "A profile's file holds no password. Keep the state store's in the keychain, or write ${secret:name} in its place.");
        }
        Optional<String> fault = new StoreSettings(store.url(), store.user(), store.password()).fault();
        if (fault.isPresent()) {
            throw new ClusterException(fault.get() + ".");
        }
    }

    /** A drawing with the values that a profile gives its parameters and connections and, unless it names one, the profile's state store. */
    public Topology adapt(Topology topology, ClusterProfile profile) {
        Map<String, String> parameters = new LinkedHashMap<>(topology.parameters());
        parameters.replaceAll((name, value) -> profile.parameters().getOrDefault(name, value));
        Topology adapted = topology.withParameters(parameters)
                .withConnections(topology.connections().with(new ConnectionOverrides(profile.connections())));
        return profile.stateStore()
                .filter(store -> !StoreSettings.isNamedIn(topology.settings()))
                .map(store -> adapted.withSettings(topology.settings()
                        .with(StoreSettings.URL.key(), new ConfigValue.Text(store.url()))
                        .with(StoreSettings.USER.key(), new ConfigValue.Text(store.user()))
                        .with(StoreSettings.PASSWORD.key(), new ConfigValue.Text(passwordOf(store, profile)))))
                .orElse(adapted);
    }

    /** Whether {@code localhost} means the same to the cluster's workers as to Isobar. */
    public static boolean isOnThisMachine(ClusterProfile profile) {
        return profile.nimbus().stream()
                .allMatch(nimbus -> nimbus.host().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]"));
    }

    private String passwordOf(ClusterProfile.StateStore store, ClusterProfile profile) {
        return profile.secrets().contains(ProfileSecret.STATE_STORE)
                        && secrets.has(profile.name(), ProfileSecret.STATE_STORE)
                ? "${secret:" + STORE_PASSWORD + "}"
                : store.password();
    }

    /** Also forgets what was submitted there, which a later profile of that name must not inherit. */
    public void remove(String name) throws ClusterException {
        profiles.remove(name, secrets);
        FileUtils.deleteQuietly(home.submits(name).toFile());
    }
}
