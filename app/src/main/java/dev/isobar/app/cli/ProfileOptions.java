package dev.isobar.app.cli;

import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ProfileBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The settings of a profile. Only those that are given change. */
final class ProfileOptions {
    @Option(names = "--ui", paramLabel = "URL", description = "Storm UI's address, with any proxy's path.")
    Optional<String> ui = Optional.empty();

    @Option(names = "--ui-auth", paramLabel = "KIND", description = "none, basic, bearer or kerberos.")
    Optional<ClusterProfile.UiAuth> uiAuth = Optional.empty();

    @Option(names = "--ui-user", paramLabel = "USER", description = "For basic authentication.")
    String uiUser = "";

    @Option(names = "--nimbus", split = ",", paramLabel = "HOST[:PORT]", description = "Every Nimbus that can lead.")
    List<String> nimbus = new ArrayList<>();

    @Option(names = "--nimbus-auth", paramLabel = "KIND", description = "none, digest, tls or kerberos.")
    Optional<ClusterProfile.NimbusAuth> nimbusAuth = Optional.empty();

    @Option(names = "--nimbus-user", paramLabel = "USER", description = "For digest authentication.")
    String nimbusUser = "";

    @Option(
            names = "--principal",
            paramLabel = "NAME",
            description = "The Kerberos principal to sign in as. Empty takes whoever ran kinit.")
    Optional<String> principal = Optional.empty();

    @Option(
            names = "--keytab",
            paramLabel = "FILE",
            description = "The principal's keytab. Empty goes back to the ticket cache.")
    Optional<String> keytab = Optional.empty();

    @Option(
            names = "--ticket-cache",
            paramLabel = "FILE",
            description = "A ticket cache other than your own. Empty removes it.")
    Optional<String> ticketCache = Optional.empty();

    @Option(
            names = "--nimbus-service",
            paramLabel = "NAME[/HOST]",
            description = "The start of Nimbus's Kerberos principal. By default, storm.")
    Optional<String> nimbusService = Optional.empty();

    @Option(
            names = "--auto-credentials",
            split = ",",
            paramLabel = "CLASS",
            description = "Plug-ins to run at each submit. AutoTGT gives the workers your ticket. Empty removes them.")
    List<String> autoCredentials = new ArrayList<>();

    @Option(names = "--ca", paramLabel = "FILE", description = "The cluster's own CA, as PEM or a trust store.")
    Optional<Path> trust = Optional.empty();

    @Option(
            names = "--key-store",
            paramLabel = "FILE",
            description = "This client's certificate and key, as PKCS#12 or JKS.")
    Optional<Path> keyStore = Optional.empty();

    @Option(
            names = "--map-host",
            paramLabel = "HOST=ADDRESS",
            description = "Where to find a host that the cluster knows by another name.")
    Map<String, String> hostMap = new LinkedHashMap<>();

    @Option(
            names = "--log-host",
            split = ",",
            paramLabel = "HOST",
            description = "A log viewer's host, or *.domain, that may be sent the UI's credentials.")
    List<String> logHosts = new ArrayList<>();

    @Option(
            names = "--worker-java",
            paramLabel = "RELEASE",
            description = "The Java release of the workers. A Storm version that needs a newer one raises it.")
    Optional<Integer> workerJava = Optional.empty();

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = "A project's parameter on this cluster.")
    Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--connection",
            paramLabel = "NAME.KEY=VALUE",
            description = "A setting of a project's named connection on this cluster. The other overrides stay.")
    Map<String, String> connections = new LinkedHashMap<>();

    @Option(
            names = "--reset-connection",
            paramLabel = "NAME[.KEY]",
            description = "Removes a connection's overrides, or one of them.")
    List<String> resetConnections = new ArrayList<>();

    @Option(
            names = "--state-url",
            paramLabel = "URL",
            description =
                    "Where workers keep checkpoints: redis://host:6379, jdbc:postgresql://host/database or file:/folder. Empty removes it.")
    Optional<String> stateUrl = Optional.empty();

    @Option(names = "--state-user", paramLabel = "USER", description = "For an SQL state store.")
    Optional<String> stateUser = Optional.empty();

    @Option(
            names = "--state-secret",
            paramLabel = "NAME",
            description =
                    "The secret that is the state store's password. Without it, isobar cluster login asks for one.")
    Optional<String> stateSecret = Optional.empty();

    @Option(
            names = "--read-only",
            negatable = true,
            description = "Whether Isobar refuses everything that would change the cluster.")
    Optional<Boolean> readOnly = Optional.empty();

    /** Throws {@link IllegalArgumentException}, with a sentence for the user, for a profile that could not be used. */
    ClusterProfile applyTo(ProfileBuilder profile) {
        ui.ifPresent(profile::ui);
        uiAuth.or(() -> Optional.of(ClusterProfile.UiAuth.BASIC).filter(auth -> !uiUser.isEmpty()))
                .ifPresent(auth -> profile.uiLogin(auth, uiUser));
        nimbusAuth
                .or(() -> Optional.of(ClusterProfile.NimbusAuth.DIGEST).filter(auth -> !nimbusUser.isEmpty()))
                .ifPresent(auth -> profile.nimbusLogin(auth, nimbusUser));
        trust.map(Path::toAbsolutePath).ifPresent(profile::trust);
        keyStore.map(Path::toAbsolutePath).ifPresent(profile::keyStore);
        nimbusService.ifPresent(profile::nimbusService);
        Optional.of(autoCredentials).filter(given -> !given.isEmpty()).ifPresent(profile::autoCredentials);
        readOnly.ifPresent(profile::readOnly);
        workerJava.ifPresent(profile::workerJava);
        Optional.of(nimbus).filter(given -> !given.isEmpty()).ifPresent(profile::nimbus);
        Optional.of(logHosts).filter(given -> !given.isEmpty()).ifPresent(profile::logHosts);
        Optional.of(hostMap).filter(given -> !given.isEmpty()).ifPresent(profile::hostMap);
        Optional.of(parameters).filter(given -> !given.isEmpty()).ifPresent(profile::parameters);
        profile.connections(changed(profile.build().connections()));
        profile.kerberos(changed(profile.build().kerberos()));
        ClusterProfile.StateStore store = profile.build().stateStore().orElse(ClusterProfile.StateStore.NONE);
        if (stateUrl.orElse(store.url()).isEmpty() && (stateUser.isPresent() || stateSecret.isPresent())) {
            throw new IllegalArgumentException("The profile has no state store. Give its address with --state-url.");
        }
        return profile.stateStore(new ClusterProfile.StateStore(
                        stateUrl.orElse(store.url()).strip(),
                        stateUser.orElse(store.user()),
                        stateSecret
                                .map(name -> name.isEmpty() ? "" : "${secret:" + name + "}")
                                .orElse(store.password())))
                .build();
    }

    /** A keytab takes the place of a ticket cache, and the reverse. */
    private KerberosIdentity changed(KerberosIdentity before) {
        return new KerberosIdentity(
                principal.orElse(before.principal()),
                keytab.isPresent() || file(ticketCache).isPresent() ? file(keytab) : before.keytab(),
                ticketCache.isPresent() || file(keytab).isPresent() ? file(ticketCache) : before.ticketCache());
    }

    private static Optional<Path> file(Optional<String> given) {
        return given.filter(path -> !path.isEmpty()).map(Path::of);
    }

    private Map<String, String> changed(Map<String, String> before) {
        Map<String, String> overrides = new LinkedHashMap<>(before);
        for (String reset : resetConnections) {
            if (!overrides.keySet().removeIf(key -> key.equals(reset) || key.startsWith(reset + "."))) {
                throw new IllegalArgumentException("The profile has no override of " + reset + ".");
            }
        }
        overrides.putAll(connections);
        return overrides;
    }
}
