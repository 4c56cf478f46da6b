package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.kerberos.KerberosLogin;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLContext;

/**
 * How to reach a cluster's Nimbus without a Storm config.
 *
 * @param seeds the only hosts that are connected to; the leader must be one of them
 * @param workerJava the Java release of the cluster's workers, which Storm does not tell
 */
public record NimbusAccess(
        List<NimbusAddress> seeds, Transport transport, HostMap hostMap, int workerJava, Duration timeout) {

    public static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

    /** The client's side of Nimbus's {@code storm.thrift.transport}. */
    public sealed interface Transport {}

    /** Storm's default: no authentication and no encryption. */
    public record Plain() implements Transport {}

    /** Digest SASL. */
    public record Digest(String user, String password) implements Transport {
        /** Leaves out the password. */
        @Override
        public String toString() {
            return "Digest[" + user + "]";
        }
    }

    /**
     * Kerberos, by GSSAPI.
     *
     * @param service the first part of Nimbus's principal, or {@code service/host} where the seed is not that host
     */
    public record Kerberos(KerberosLogin login, String service) implements Transport {}

    /** Nimbus's TLS port. The certificate must name the seed's host. */
    public record Tls(SSLContext context) implements Transport {}
}
