package dev.isobar.cluster.kerberos;

import dev.isobar.api.Krb5Conf;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import javax.security.auth.Subject;
import javax.security.auth.kerberos.KerberosPrincipal;
import javax.security.auth.kerberos.KerberosTicket;
import javax.security.auth.kerberos.KeyTab;
import javax.security.auth.login.AppConfigurationEntry;
import javax.security.auth.login.Configuration;
import javax.security.auth.login.LoginContext;
import javax.security.auth.login.LoginException;
import org.apache.storm.security.auth.kerberos.AutoTGT;
import org.apache.storm.thrift.transport.TTransport;
import org.apache.storm.thrift.transport.TTransportException;
import org.ietf.jgss.GSSContext;
import org.ietf.jgss.GSSException;
import org.ietf.jgss.GSSManager;
import org.ietf.jgss.GSSName;
import org.ietf.jgss.Oid;
import org.jspecify.annotations.Nullable;

/**
 * The tickets of one identity. It signs in when first used, follows {@code kinit} and {@code kdestroy}, and with a
 * keytab signs in again before its ticket ends. Any thread may use it.
 */
public final class KerberosLogin {
    /** Storm's plug-in that carries the user's ticket to the workers. */
    public static final String AUTO_TGT = AutoTGT.class.getName();

    private static final String SPNEGO = "1.3.6.1.5.5.2";
    private static final Duration MARGIN = Duration.ofMinutes(1);

    private final KerberosIdentity identity;
    private volatile @Nullable Session session;

    /** The subject also collects the tickets for services, which saves asking the KDC at each request. */
    private record Session(Subject subject, KerberosTicket ticket) {
        String principal() {
            return ticket.getClient().getName();
        }

        Instant end() {
            return ticket.getEndTime().toInstant();
        }
    }

    public KerberosLogin(KerberosIdentity identity) {
        this.identity = identity;
    }

    /** Signs in, and says as whom and for how long. */
    public String describe() throws ClusterException {
        Session now = signIn();
        return "Signed in as %s, from %s. The ticket is good until %s."
                .formatted(
                        now.principal(), identity.keytab().isPresent() ? "the keytab" : "the ticket cache", now.end());
    }

    /** With its realm. */
    public String principal() throws ClusterException {
        return signIn().principal();
    }

    /** The value of an {@code Authorization} header for one request to this host. It does not delegate the ticket. */
    public String negotiate(String host) throws ClusterException {
        return "Negotiate " + Base64.getEncoder().encodeToString(token(signIn(), "HTTP", host));
    }

    /** Opens a SASL transport to {@code service/host}. Throws {@link ClusterException} if there is no ticket for that. */
    public void open(TTransport sasl, String service, String host) throws ClusterException, TTransportException {
        Session now = signIn();
        // Thrift drops the reason when the KDC refuses, so the service's ticket is fetched first.
        token(now, service, host);
        try {
            Subject.doAs(now.subject(), (PrivilegedExceptionAction<TTransport>) () -> {
                sasl.open();
                return sasl;
            });
        } catch (PrivilegedActionException e) {
            throw (TTransportException) e.getException();
        }
    }

    private byte[] token(Session used, String service, String host) throws ClusterException {
        try {
            return Subject.doAs(used.subject(), (PrivilegedExceptionAction<byte[]>) () -> spnegoToken(service, host));
        } catch (PrivilegedActionException e) {
            forget();
            throw KerberosFaults.ofService(used.principal(), service + "/" + host, e.getException());
        }
    }

    private static byte[] spnegoToken(String service, String host) throws GSSException {
        GSSManager gss = GSSManager.getInstance();
        GSSContext context = gss.createContext(
                gss.createName(service + "@" + host, GSSName.NT_HOSTBASED_SERVICE),
                new Oid(SPNEGO),
                null,
                GSSContext.DEFAULT_LIFETIME);
        try {
            return context.initSecContext(new byte[0], 0, 0);
        } finally {
            context.dispose();
        }
    }

    /** Call it when a service rejects its ticket, as it does for good once its key has changed. */
    public void forget() {
        session = null;
    }

    /** The credentials that Storm's AutoTGT would submit, under the same conditions. A keytab gives a fresh ticket. */
    public Map<String, String> forwardedTicket() throws ClusterException {
        KerberosTicket ticket = login(/* rereadConfig= */ true).ticket();
        if (!ticket.isForwardable() || !ticket.isRenewable() || ticket.getClientAddresses() != null) {
            throw new ClusterException(
                    "The ticket of %s cannot go to the workers: AutoTGT needs one that is forwardable, renewable and not bound to an address. %s, and check that the KDC allows both."
                            .formatted(
                                    ticket.getClient(),
                                    identity.keytab().isPresent()
                                            ? "Set forwardable = true and renew_lifetime in krb5.conf"
                                            : "Run \"kinit -f -r 7d -A\""));
        }
        Map<String, String> credentials = new HashMap<>();
        AutoTGT.saveTGT(ticket, credentials);
        return credentials;
    }

    private synchronized Session signIn() throws ClusterException {
        Session last = session;
        if (last != null
                && identity.keytab().isPresent()
                && last.end().isAfter(Instant.now().plus(MARGIN))) {
            return last;
        }
        session = null;
        Session fresh = login(last == null);
        Session now = last != null && last.ticket().equals(fresh.ticket()) ? last : fresh;
        session = now;
        return now;
    }

    private Session login(boolean rereadConfig) throws ClusterException {
        Krb5Conf.select();
        Map<String, String> options = identity.loginOptions();
        options.put("refreshKrb5Config", String.valueOf(rereadConfig));
        Subject subject = new Subject();
        try {
            new LoginContext("isobar", subject, null, only(options)).login();
        } catch (LoginException e) {
            if (identity.keytab().isEmpty()) {
                throw new ClusterException(TicketCache.of(identity).whyNoTicket(), e);
            }
            checkKeytab(identity.keytab().get());
            throw KerberosFaults.ofKeytab(identity.principal(), e);
        }
        Session fresh = new Session(
                subject,
                subject.getPrivateCredentials(KerberosTicket.class).iterator().next());
        checkOwner(fresh.principal());
        return fresh;
    }

    /** Leaves the JVM's JAAS configuration alone, which all profiles would share. */
    private static Configuration only(Map<String, String> options) {
        return new Configuration() {
            @Override
            public AppConfigurationEntry[] getAppConfigurationEntry(String section) {
                return new AppConfigurationEntry[] {
                    new AppConfigurationEntry(
                            KerberosIdentity.LOGIN_MODULE,
                            AppConfigurationEntry.LoginModuleControlFlag.REQUIRED,
                            options)
                };
            }
        };
    }

    private void checkOwner(String owner) throws ClusterException {
        String wanted = identity.principal();
        if (identity.keytab().isEmpty()
                && !wanted.isEmpty()
                && !owner.equals(wanted)
                && !owner.startsWith(wanted + "@")) {
            throw new ClusterException(
                    "Wrong principal: the Kerberos ticket is for %s, and the profile signs in as %s. Run \"kinit %2$s\"."
                            .formatted(owner, wanted));
        }
    }

    /** For each of these faults, Java says only that it could not ask for a password. */
    private void checkKeytab(Path file) throws ClusterException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new ClusterException("Cannot read the keytab %s: %s."
                    .formatted(file, Files.exists(file) ? "it is no file that you may read" : "there is no such file"));
        }
        try {
            KerberosPrincipal principal = new KerberosPrincipal(identity.principal());
            if (KeyTab.getUnboundInstance(file.toFile()).getKeys(principal).length == 0) {
                throw new ClusterException(
                        "Wrong principal: the keytab %s has no key for %s. \"klist -k\" lists those that it has."
                                .formatted(file, principal));
            }
        } catch (IllegalArgumentException e) {
            throw new ClusterException(
                    "Cannot sign in as %s: %s. Check krb5.conf, or write the principal with its realm."
                            .formatted(identity.principal(), Causes.describe(e)),
                    e);
        }
    }
}
