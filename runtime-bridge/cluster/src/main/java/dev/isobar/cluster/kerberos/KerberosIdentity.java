package dev.isobar.cluster.kerberos;

import com.sun.security.auth.module.Krb5LoginModule;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Whom to sign in as, and with what. It holds no secret.
 *
 * @param principal needed with a keytab; with a ticket cache, the one that the ticket must be for, or empty for any
 * @param ticketCache absent for the user's own
 */
public record KerberosIdentity(String principal, Optional<Path> keytab, Optional<Path> ticketCache) {
    /** Whoever ran {@code kinit}. */
    public static final KerberosIdentity USERS_OWN = new KerberosIdentity("", Optional.empty(), Optional.empty());

    static final String LOGIN_MODULE = Krb5LoginModule.class.getName();

    /** Throws {@link IllegalArgumentException} with a sentence for the user. */
    public KerberosIdentity {
        keytab = keytab.map(Path::toAbsolutePath);
        ticketCache = ticketCache.map(Path::toAbsolutePath);
        if (!principal.matches("|[^\\s@*\\\\\"]+(@[^\\s@/:\\\\\"]+)?")) {
            throw new IllegalArgumentException(
                    "\"%s\" is not a Kerberos principal such as ann@EXAMPLE.COM.".formatted(principal));
        }
        if (keytab.isPresent() && ticketCache.isPresent()) {
            throw new IllegalArgumentException("Give a keytab or a ticket cache, not both.");
        }
        if (keytab.isPresent() && principal.isEmpty()) {
            throw new IllegalArgumentException("A keytab needs the principal to sign in as.");
        }
    }

    /** For {@link #LOGIN_MODULE}. With a ticket cache they name no principal, so that a wrong one can be named. */
    Map<String, String> loginOptions() {
        Map<String, String> options = new TreeMap<>(Map.of("doNotPrompt", "true"));
        keytab.ifPresentOrElse(
                file -> options.putAll(Map.of("useKeyTab", "true", "keyTab", file.toString(), "principal", principal)),
                () -> options.put("useTicketCache", "true"));
        ticketCache.ifPresent(file -> options.put("ticketCache", file.toString()));
        return options;
    }

    /** A JAAS file with which Storm's plug-ins sign in as this identity. */
    public String stormClientJaas() {
        return loginOptions().entrySet().stream()
                .map(option -> "%s=\"%s\""
                        .formatted(
                                option.getKey(),
                                option.getValue().replace("\\", "\\\\").replace("\"", "\\\"")))
                .collect(Collectors.joining(" ", "StormClient { " + LOGIN_MODULE + " required ", "; };"));
    }
}
