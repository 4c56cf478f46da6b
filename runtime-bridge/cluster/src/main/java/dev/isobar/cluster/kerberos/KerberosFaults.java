package dev.isobar.cluster.kerberos;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns the JDK's Kerberos failures into sentences. The JDK gives RFC 4120's error numbers only in its messages. */
final class KerberosFaults {
    private static final Pattern ERROR_NUMBER = Pattern.compile("\\((\\d{1,2})\\)");
    private static final int DEEPEST = 20;

    private static final int CLIENT_UNKNOWN = 6;
    private static final int SERVER_UNKNOWN = 7;
    private static final int CLIENT_REVOKED = 18;
    private static final int PREAUTHENTICATION_FAILED = 24;
    private static final int BAD_INTEGRITY = 31;
    private static final int TICKET_EXPIRED = 32;
    private static final int TICKET_NOT_YET_VALID = 33;
    private static final int CLOCK_SKEW = 37;

    private static final String SET_THE_CLOCK = "Clock skew: this computer's clock and the KDC's differ by more than "
            + "Kerberos allows, usually 5 minutes. Set the one that is wrong.";

    private KerberosFaults() {}

    /** The KDC gave no ticket for a keytab. */
    static ClusterException ofKeytab(String principal, Exception failure) {
        String sentence = switch (errorNumber(failure).orElse(0)) {
            case CLIENT_UNKNOWN -> "Wrong principal: the KDC does not know %s.".formatted(principal);
            case PREAUTHENTICATION_FAILED, BAD_INTEGRITY -> staleKeytab(principal);
            // A KDC that asks for no proof of the key sends an answer that cannot be decrypted.
            default ->
                Causes.describe(failure).equals("Checksum failed")
                        ? staleKeytab(principal)
                        : ofAnyRequest(principal, failure);
        };
        return new ClusterException(sentence, failure);
    }

    /** The KDC gave no ticket for a service. */
    static ClusterException ofService(String principal, String service, Exception failure) {
        return new ClusterException(
                errorNumber(failure).equals(Optional.of(SERVER_UNKNOWN))
                        ? "Wrong principal: the KDC does not know the service %s. The profile must name the service and its host as the KDC does."
                                .formatted(service)
                        : ofAnyRequest(principal, failure),
                failure);
    }

    private static String staleKeytab(String principal) {
        return "The KDC refuses the keytab's key for %s. The key has been changed since; get a new keytab."
                .formatted(principal);
    }

    private static String ofAnyRequest(String principal, Exception failure) {
        if (causes(failure).stream()
                .anyMatch(cause -> cause instanceof SocketException
                        || cause instanceof SocketTimeoutException
                        || cause instanceof UnknownHostException)) {
            return "The KDC of %s cannot be reached: %s. Check krb5.conf and the network."
                    .formatted(principal, Causes.describe(failure));
        }
        return switch (errorNumber(failure).orElse(0)) {
            case CLOCK_SKEW, TICKET_NOT_YET_VALID -> SET_THE_CLOCK;
            case TICKET_EXPIRED ->
                "The Kerberos ticket of %s has expired by the KDC's clock. Run kinit.".formatted(principal);
            case CLIENT_REVOKED -> "The KDC has locked or disabled %s.".formatted(principal);
            default -> "Kerberos gives %s no ticket: %s.".formatted(principal, Causes.describe(failure));
        };
    }

    private static Optional<Integer> errorNumber(Exception failure) {
        return causes(failure).stream()
                .flatMap(cause ->
                        ERROR_NUMBER.matcher(String.valueOf(cause.getMessage())).results())
                .map(match -> Integer.valueOf(match.group(1)))
                .findFirst();
    }

    private static List<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(DEEPEST)
                .toList();
    }
}
