package dev.isobar.cluster.http;

import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;
import javax.net.ssl.SSLContext;

/**
 * How to reach a cluster's web servers.
 *
 * @param login what makes the {@code Authorization} header
 * @param namedHosts the only hosts that get that header, or that a redirect may lead to from elsewhere
 * @param cleartext whether the header may travel over plain HTTP
 * @param tls trusts the cluster's own CA; absent for the JDK's usual ones
 * @param timeout for an answer to start, and again for all of it to arrive
 */
public record HttpAccess(
        Optional<HttpLogin> login,
        Predicate<String> namedHosts,
        boolean cleartext,
        Optional<SSLContext> tls,
        HostMap hostMap,
        Duration timeout) {

    public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(20);

    /** No credentials, the usual CAs and no mapped hosts. */
    public static HttpAccess anonymous() {
        return new HttpAccess(Optional.empty(), host -> false, false, Optional.empty(), HostMap.NONE, USUAL_TIMEOUT);
    }

    /** The login, if its header may be sent to this address. */
    Optional<HttpLogin> loginFor(URI address) {
        return login.filter(
                unused -> namedHosts.test(address.getHost()) && (cleartext || "https".equals(address.getScheme())));
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return "HttpAccess[" + hostMap + ", " + timeout + "]";
    }
}
