package dev.isobar.cluster.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.http.HttpLogin;
import dev.isobar.cluster.kerberos.KerberosLogin;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.nimbus.NimbusAccess;
import dev.isobar.cluster.nimbus.NimbusCluster;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.cluster.submit.WorkerPlatform;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns profiles into clusters. It reads the keychain and certificate files, so keep it off the window's thread. */
public final class ClusterConnector {
    private final ProfileSecrets secrets;

    public ClusterConnector(ProfileSecrets secrets) {
        this.secrets = secrets;
    }

    /** The cluster of a profile. Makes no request yet; fails if a secret or a certificate is missing. */
    public Cluster connect(ClusterProfile profile) throws ClusterException {
        Cluster cluster = reach(profile);
        return profile.readOnly() ? new ReadOnlyCluster(profile.name(), cluster) : cluster;
    }

    private Cluster reach(ClusterProfile profile) throws ClusterException {
        HttpAccess http = http(profile);
        if (profile.ui().isEmpty()) {
            return nimbus(profile, http);
        }
        RestCluster ui = new RestCluster(profile.ui().get(), http, InstantSource.system());
        return profile.nimbus().isEmpty() ? ui : new UiAndNimbus(ui, nimbus(profile, http));
    }

    /** Tries each part that the profile has, whether or not another fails. Changes nothing on the cluster. */
    public List<ConnectionCheck> test(ClusterProfile profile) {
        if (!profile.usesKerberos()) {
            return testServers(profile);
        }
        ConnectionCheck ticket = check(ConnectionCheck.Part.KERBEROS, () -> {
            KerberosLogin login = new KerberosLogin(profile.kerberos());
            if (profile.autoCredentials().contains(KerberosLogin.AUTO_TGT)) {
                login.forwardedTicket();
            }
            return login.describe();
        });
        // The servers that need the ticket would only repeat its failure.
        return Stream.concat(
                        Stream.of(ticket),
                        testServers(profile).stream()
                                .filter(server -> !server.message().equals(ticket.message())))
                .toList();
    }

    private List<ConnectionCheck> testServers(ClusterProfile profile) {
        List<ConnectionCheck> checks = new ArrayList<>();
        profile.ui()
                .ifPresent(address -> checks.add(check(ConnectionCheck.Part.STORM_UI, () -> {
                    RestCluster ui = new RestCluster(address, http(profile), InstantSource.system());
                    return "Storm UI at %s answers. Topologies: %d."
                            .formatted(address, ui.topologies().size());
                })));
        if (!profile.nimbus().isEmpty()) {
            checks.add(check(ConnectionCheck.Part.NIMBUS, () -> {
                NimbusCluster nimbus = nimbus(profile, HttpAccess.anonymous());
                String version = nimbus.stormVersion();
                WorkerPlatform workers = nimbus.deployer().workers();
                if (workers.basis() == WorkerPlatform.Basis.ASSUMED) {
                    // The log viewers may tell a user who is signed in.
                    workers = nimbus(profile, http(profile)).deployer().workers();
                }
                return "Nimbus at %s leads, with Storm %s. %s"
                        .formatted(nimbus.address(), Causes.firstLine(version), workers.describeJava());
            }));
        }
        if (checks.get(0).passed()) {
            checks.add(check(ConnectionCheck.Part.LOG_VIEWER, () -> {
                Cluster watched = connect(
                        profile.ui().isEmpty()
                                ? profile
                                : profile.edit(profile.name()).nimbus(List.of()).build());
                if (watched.overview().supervisors().isEmpty()) {
                    throw new ClusterException("The cluster has no supervisor, and so no log viewer.");
                }
                watched.logs().list("isobar-connection-test");
                return "A log viewer answers.";
            }));
        }
        return List.copyOf(checks);
    }

    private static ConnectionCheck check(ConnectionCheck.Part part, Poller.Question<String> attempt) {
        try {
            return new ConnectionCheck(part, true, attempt.ask());
        } catch (ClusterException e) {
            return new ConnectionCheck(part, false, String.valueOf(e.getMessage()));
        }
    }

    private HttpAccess http(ClusterProfile profile) throws ClusterException {
        boolean ownCertificates =
                profile.trust().isPresent() || profile.keyStore().isPresent();
        return new HttpAccess(
                httpLogin(profile),
                profile::names,
                profile.ui().filter(ui -> ui.getScheme().equals("http")).isPresent(),
                ownCertificates ? Optional.of(Certificates.context(profile, secrets)) : Optional.empty(),
                profile.hostMap(),
                HttpAccess.USUAL_TIMEOUT);
    }

    private Optional<HttpLogin> httpLogin(ClusterProfile profile) throws ClusterException {
        return switch (profile.uiLogin().auth()) {
            case NONE -> Optional.empty();
            case BASIC, BEARER -> Optional.of(new HttpLogin.Fixed(authorization(profile)));
            case KERBEROS -> Optional.of(new HttpLogin.Spnego(new KerberosLogin(profile.kerberos())));
        };
    }

    private String authorization(ClusterProfile profile) throws ClusterException {
        String secret = secrets.require(profile.name(), ProfileSecret.UI);
        if (profile.uiLogin().auth() == ClusterProfile.UiAuth.BASIC) {
            return "Basic "
                    + Base64.getEncoder().encodeToString((profile.uiLogin().user() + ":" + secret).getBytes(UTF_8));
        }
        // The JDK would refuse it too, but with the token in its message.
        if (!secret.strip().matches("\\p{Graph}+")) {
            throw new ClusterException(
                    "The token of \"%s\" is empty, or holds a space or a line break.".formatted(profile.name()));
        }
        return "Bearer " + secret.strip();
    }

    private NimbusCluster nimbus(ClusterProfile profile, HttpAccess http) throws ClusterException {
        NimbusAccess.Transport transport = switch (profile.nimbusLogin().auth()) {
            case NONE -> new NimbusAccess.Plain();
            case DIGEST ->
                new NimbusAccess.Digest(
                        profile.nimbusLogin().user(), secrets.require(profile.name(), ProfileSecret.NIMBUS));
            case TLS -> new NimbusAccess.Tls(Certificates.context(profile, secrets));
            case KERBEROS -> new NimbusAccess.Kerberos(new KerberosLogin(profile.kerberos()), profile.nimbusService());
        };
        return new NimbusCluster(
                new NimbusAccess(
                        profile.nimbus(),
                        transport,
                        profile.hostMap(),
                        profile.workerJava(),
                        NimbusAccess.USUAL_TIMEOUT),
                http);
    }
}
