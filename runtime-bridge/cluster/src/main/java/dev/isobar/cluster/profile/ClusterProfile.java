package dev.isobar.cluster.profile;

import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.kerberos.KerberosIdentity;
import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.submit.Compatibility;
import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How to reach one cluster. It holds no secret. Start from {@link #named}.
 *
 * @param ui Storm UI's address, with any proxy's path; for watching
 * @param nimbus every Nimbus that can lead; for submitting and rebalancing, and for watching without a UI
 * @param kerberos for whichever of Storm UI, Nimbus and AutoTGT use Kerberos
 * @param nimbusService the first part of Nimbus's Kerberos principal, or {@code service/host}
 * @param autoCredentials the {@code topology.auto-credentials} of a topology that does not set them itself
 * @param trust the cluster's own CA, as a PEM file or a Java trust store; absent for the JDK's usual ones
 * @param keyStore the client's certificate and key, as PKCS#12 or JKS
 * @param logHosts other hosts that may be sent the UI's credentials, each a name or {@code *.domain}
 * @param workerJava the Java release of the cluster's workers
 * @param parameters values for a project's {@code ${name}} on this cluster
 * @param connections the settings of a project's named connections that differ on this cluster, each under {@code CONNECTION.KEY}
 * @param stateStore where its workers keep the checkpoints of a drawing that names no store
 * @param readOnly whether Isobar refuses everything that would change the cluster
 */
public record ClusterProfile(
        String name,
        Optional<URI> ui,
        UiLogin uiLogin,
        List<NimbusAddress> nimbus,
        NimbusLogin nimbusLogin,
        KerberosIdentity kerberos,
        String nimbusService,
        List<String> autoCredentials,
        Optional<Path> trust,
        Optional<Path> keyStore,
        HostMap hostMap,
        List<String> logHosts,
        int workerJava,
        Map<String, String> parameters,
        Map<String, String> connections,
        Optional<StateStore> stateStore,
        boolean readOnly) {

    /** As in the examples of Storm's manual. */
    public static final String USUAL_NIMBUS_SERVICE = "storm";

    /** How Storm UI and the log viewers are signed in to; the password or token is {@link ProfileSecret#UI}. */
    public enum UiAuth {
        NONE,
        BASIC,
        BEARER,
        KERBEROS
    }

    /** Nimbus's transport. Digest's password is {@link ProfileSecret#NIMBUS}. */
    public enum NimbusAuth {
        NONE,
        DIGEST,
        TLS,
        KERBEROS
    }

    /** The user is empty unless it is {@code BASIC}. */
    public record UiLogin(UiAuth auth, String user) {}

    /** The user is empty unless it is {@code DIGEST}. */
    public record NimbusLogin(NimbusAuth auth, String user) {}

    /**
     * A Redis server, an SQL database or a folder.
     *
     * @param password a {@code ${secret:name}}; empty for {@link ProfileSecret#STATE_STORE}, or for none
     */
    public record StateStore(String url, String user, String password) {
        public static final StateStore NONE = new StateStore("", "", "");
    }

    /** Throws {@link IllegalArgumentException}, with a sentence for the user, for an invalid profile. */
    public ClusterProfile {
        nimbus = List.copyOf(nimbus);
        autoCredentials = List.copyOf(autoCredentials);
        logHosts = List.copyOf(logHosts);
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
        connections = Collections.unmodifiableMap(new TreeMap<>(connections));
        require(isName(name), "\"%s\" cannot name a cluster: use up to 64 of A-Z, a-z, 0-9, _ and -.".formatted(name));
        require(!name.equalsIgnoreCase("sandbox"), "The name \"sandbox\" is the built-in cluster's. Choose another.");
        require(
                ui.isPresent() || !nimbus.isEmpty(),
                "A cluster needs the address of its Storm UI, its Nimbus hosts, or both.");
        require(
                uiLogin.auth() != UiAuth.BASIC || uiLogin.user().matches("[^:]+"),
                "Basic authentication needs a user name, with no colon in it.");
        require(
                nimbusLogin.auth() != NimbusAuth.DIGEST || !nimbusLogin.user().isEmpty(),
                "Digest authentication needs a user name.");
        require(
                workerJava >= Compatibility.LEAST_JAVA,
                "Storm's workers have Java %d or later, not %d.".formatted(Compatibility.LEAST_JAVA, workerJava));
        require(
                nimbusService.matches("[\\w.-]+(/[\\w.-]+)?"),
                "\"%s\" is not a Kerberos service such as storm or storm/nimbus.example.com, without the realm."
                        .formatted(nimbusService));
        for (String plugin : autoCredentials) {
            require(plugin.matches("[\\w$]+(\\.[\\w$]+)*"), "\"%s\" is not the name of a class.".formatted(plugin));
        }
        for (String host : logHosts) {
            require(
                    host.matches("(\\*\\.)?[\\w-][\\w.-]*"),
                    "\"%s\" is neither a host's name nor *.domain.".formatted(host));
        }
    }

    public static ProfileBuilder named(String name) {
        return new ProfileBuilder(name);
    }

    static boolean isName(String name) {
        return name.matches("\\w[\\w-]{0,63}");
    }

    /** A builder that starts as this profile, under this name or another. */
    public ProfileBuilder edit(String newName) {
        return new ProfileBuilder(newName)
                .ui(ui.map(URI::toString).orElse(""))
                .uiLogin(uiLogin.auth(), uiLogin.user())
                .nimbus(nimbus.stream().map(NimbusAddress::toString).toList())
                .nimbusLogin(nimbusLogin.auth(), nimbusLogin.user())
                .kerberos(kerberos)
                .nimbusService(nimbusService)
                .autoCredentials(autoCredentials)
                .trust(trust.orElse(null))
                .keyStore(keyStore.orElse(null))
                .hostMap(hostMap.targets())
                .logHosts(logHosts)
                .workerJava(workerJava)
                .parameters(parameters)
                .connections(connections)
                .stateStore(stateStore.orElse(StateStore.NONE))
                .readOnly(readOnly);
    }

    /** Whether the profile names this host for HTTP, so that it may be sent the UI's credentials. */
    public boolean names(String host) {
        String lower = host.toLowerCase(Locale.ROOT);
        return Stream.of(ui.map(URI::getHost).stream(), hostMap.targetHosts().stream(), logHosts.stream())
                .flatMap(Function.identity())
                .map(named -> named.toLowerCase(Locale.ROOT))
                .anyMatch(named -> named.startsWith("*.") ? lower.endsWith(named.substring(1)) : lower.equals(named));
    }

    /** Whether it signs in with Kerberos anywhere, or gives the workers a ticket. */
    public boolean usesKerberos() {
        return uiLogin.auth() == UiAuth.KERBEROS
                || nimbusLogin.auth() == NimbusAuth.KERBEROS
                || autoCredentials.contains(KerberosLogin.AUTO_TGT);
    }

    /** The secrets that this profile can use, to ask the user for. */
    public List<ProfileSecret> secrets() {
        return Arrays.stream(ProfileSecret.values())
                .filter(secret -> switch (secret) {
                    case UI -> uiLogin.auth() == UiAuth.BASIC || uiLogin.auth() == UiAuth.BEARER;
                    case NIMBUS -> nimbusLogin.auth() == NimbusAuth.DIGEST;
                    case KEY_STORE -> keyStore.isPresent();
                    case TRUST_STORE -> trust.filter(Certificates::isKeyStore).isPresent();
                    case STATE_STORE ->
                        stateStore
                                .filter(store -> store.password().isEmpty()
                                        && !store.url().startsWith("file:"))
                                .isPresent();
                })
                .toList();
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
