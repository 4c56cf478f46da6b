package dev.isobar.workflows;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ConnectionCheck;
import dev.isobar.cluster.profile.Connector;
import dev.isobar.cluster.profile.Keychain;
import dev.isobar.cluster.profile.ProfileSecrets;
import dev.isobar.cluster.profile.ProfileStore;
import java.util.List;
import java.util.Map;

/** The user's cluster profiles, with their secrets. */
public record Clusters(ProfileStore profiles, ProfileSecrets secrets) {
    public static Clusters of(Home home, Keychain keychain, Map<String, String> environment) {
        return new Clusters(new ProfileStore(home.profiles()), new ProfileSecrets(keychain, environment));
    }

    public Cluster connect(ClusterProfile profile) throws ClusterException {
        return new Connector(secrets).connect(profile);
    }

    public List<ConnectionCheck> test(ClusterProfile profile) {
        return new Connector(secrets).test(profile);
    }

    public void remove(String name) throws ClusterException {
        profiles.remove(name, secrets);
    }
}
