package dev.isobar.cluster.profile;

import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.submit.Compatibility;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes a profile from what a user types. Any method may throw {@link IllegalArgumentException}, with a sentence. */
public final class ProfileBuilder {
    private final String name;
    private Optional<URI> ui = Optional.empty();
    private ClusterProfile.UiLogin uiLogin = new ClusterProfile.UiLogin(ClusterProfile.UiAuth.NONE, "");
    private List<NimbusAddress> nimbus = List.of();
    private ClusterProfile.NimbusLogin nimbusLogin = new ClusterProfile.NimbusLogin(ClusterProfile.NimbusAuth.NONE, "");
    private KerberosIdentity kerberos = KerberosIdentity.USERS_OWN;
    private String nimbusService = ClusterProfile.USUAL_NIMBUS_SERVICE;
    private List<String> autoCredentials = List.of();
    private Optional<Path> trust = Optional.empty();
    private Optional<Path> keyStore = Optional.empty();
    private HostMap hostMap = HostMap.NONE;
    private List<String> logHosts = List.of();
    private int workerJava = Compatibility.LEAST_JAVA;
    private Map<String, String> parameters = Map.of();
    private Map<String, String> connections = Map.of();
    private ClusterProfile.StateStore stateStore = ClusterProfile.StateStore.NONE;
    private boolean readOnly;

    ProfileBuilder(String name) {
        this.name = name;
    }

    /** Blank for none. */
    public ProfileBuilder ui(String address) {
        ui = address.isBlank() ? Optional.empty() : Optional.of(Http.address(address));
        return this;
    }

    public ProfileBuilder uiLogin(ClusterProfile.UiAuth auth, String user) {
        uiLogin = new ClusterProfile.UiLogin(auth, user);
        return this;
    }

    /** Each {@code host} or {@code host:port}. */
    public ProfileBuilder nimbus(List<String> addresses) {
        nimbus = addresses.stream().map(NimbusAddress::parse).toList();
        return this;
    }

    public ProfileBuilder nimbusLogin(ClusterProfile.NimbusAuth auth, String user) {
        nimbusLogin = new ClusterProfile.NimbusLogin(auth, user);
        return this;
    }

    public ProfileBuilder kerberos(KerberosIdentity identity) {
        kerberos = identity;
        return this;
    }

    /** Blank for the usual one. */
    public ProfileBuilder nimbusService(String service) {
        nimbusService = service.isBlank() ? ClusterProfile.USUAL_NIMBUS_SERVICE : service.strip();
        return this;
    }

    /** Each the name of a class, or {@code AutoTGT} for short. Blank ones are left out. */
    public ProfileBuilder autoCredentials(List<String> plugins) {
        autoCredentials = plugins.stream()
                .map(String::strip)
                .filter(plugin -> !plugin.isEmpty())
                .map(plugin -> plugin.equals("AutoTGT") ? KerberosLogin.AUTO_TGT : plugin)
                .distinct()
                .toList();
        return this;
    }

    public ProfileBuilder trust(@Nullable Path file) {
        trust = Optional.ofNullable(file).map(Path::toAbsolutePath);
        return this;
    }

    public ProfileBuilder keyStore(@Nullable Path file) {
        keyStore = Optional.ofNullable(file).map(Path::toAbsolutePath);
        return this;
    }

    public ProfileBuilder hostMap(Map<String, String> targets) {
        hostMap = new HostMap(targets);
        return this;
    }

    public ProfileBuilder logHosts(List<String> hosts) {
        logHosts = hosts;
        return this;
    }

    public ProfileBuilder workerJava(int release) {
        workerJava = release;
        return this;
    }

    public ProfileBuilder parameters(Map<String, String> values) {
        parameters = values;
        return this;
    }

    public ProfileBuilder connections(Map<String, String> overrides) {
        connections = overrides;
        return this;
    }

    /** An empty URL means no store. */
    public ProfileBuilder stateStore(ClusterProfile.StateStore store) {
        stateStore = store;
        return this;
    }

    public ProfileBuilder readOnly(boolean refusesChanges) {
        readOnly = refusesChanges;
        return this;
    }

    public ClusterProfile build() {
        return new ClusterProfile(
                name,
                ui,
                uiLogin,
                nimbus,
                nimbusLogin,
                kerberos,
                nimbusService,
                autoCredentials,
                trust,
                keyStore,
                hostMap,
                logHosts,
                workerJava,
                parameters,
                connections,
                Optional.of(stateStore).filter(store -> !store.url().isEmpty()),
                readOnly);
    }
}
