package dev.isobar.cluster.profile;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.submit.Compatibility;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A profile as stored in YAML. The profile's name is the file's name. */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
record ProfileFile(
        int version,
        @Nullable String ui,
        ClusterProfile.@Nullable UiAuth uiAuth,
        @Nullable String uiUser,
        @Nullable List<String> nimbus,
        ClusterProfile.@Nullable NimbusAuth nimbusAuth,
        @Nullable String nimbusUser,
        @Nullable String principal,
        @Nullable String keytab,
        @Nullable String ticketCache,
        @Nullable String nimbusService,
        @Nullable List<String> autoCredentials,
        @Nullable String trust,
        @Nullable String keyStore,
        @Nullable Map<String, String> hostMap,
        @Nullable List<String> logHosts,
        @Nullable Integer workerJava,
        @Nullable Map<String, String> parameters,
        @Nullable Map<String, String> connections,
        @Nullable String stateUrl,
        @Nullable String stateUser,
        @Nullable String statePassword,
        @Nullable Boolean readOnly) {

    static final int VERSION = 1;

    static ProfileFile of(ClusterProfile profile) {
        ClusterProfile.StateStore store = profile.stateStore().orElse(ClusterProfile.StateStore.NONE);
        return new ProfileFile(
                VERSION,
                profile.ui().map(URI::toString).orElse(null),
                profile.uiLogin().auth(),
                profile.uiLogin().user(),
                profile.nimbus().stream().map(NimbusAddress::toString).toList(),
                profile.nimbusLogin().auth(),
                profile.nimbusLogin().user(),
                profile.kerberos().principal(),
                profile.kerberos().keytab().map(Path::toString).orElse(null),
                profile.kerberos().ticketCache().map(Path::toString).orElse(null),
                profile.nimbusService().equals(ClusterProfile.USUAL_NIMBUS_SERVICE) ? null : profile.nimbusService(),
                profile.autoCredentials(),
                profile.trust().map(Path::toString).orElse(null),
                profile.keyStore().map(Path::toString).orElse(null),
                profile.hostMap().targets(),
                profile.logHosts(),
                profile.workerJava(),
                profile.parameters(),
                profile.connections(),
                store.url(),
                store.user(),
                store.password(),
                profile.readOnly() ? true : null);
    }

    /** Paths are relative to the folder. */
    ClusterProfile toProfile(String name, Path folder) {
        return ClusterProfile.named(name)
                .ui(requireNonNullElse(ui, ""))
                .uiLogin(requireNonNullElse(uiAuth, ClusterProfile.UiAuth.NONE), requireNonNullElse(uiUser, ""))
                .nimbus(requireNonNullElse(nimbus, List.of()))
                .nimbusLogin(
                        requireNonNullElse(nimbusAuth, ClusterProfile.NimbusAuth.NONE),
                        requireNonNullElse(nimbusUser, ""))
                .kerberos(new KerberosIdentity(
                        requireNonNullElse(principal, ""),
                        Optional.ofNullable(keytab).map(folder::resolve),
                        Optional.ofNullable(ticketCache).map(folder::resolve)))
                .nimbusService(requireNonNullElse(nimbusService, ""))
                .autoCredentials(requireNonNullElse(autoCredentials, List.of()))
                .trust(trust == null ? null : folder.resolve(trust))
                .keyStore(keyStore == null ? null : folder.resolve(keyStore))
                .hostMap(requireNonNullElse(hostMap, Map.of()))
                .logHosts(requireNonNullElse(logHosts, List.of()))
                .workerJava(requireNonNullElse(workerJava, Compatibility.LEAST_JAVA))
                .parameters(requireNonNullElse(parameters, Map.of()))
                .connections(requireNonNullElse(connections, Map.of()))
                .stateStore(new ClusterProfile.StateStore(
                        requireNonNullElse(stateUrl, ""),
                        requireNonNullElse(stateUser, ""),
                        requireNonNullElse(statePassword, "")))
                .readOnly(requireNonNullElse(readOnly, false))
                .build();
    }
}
