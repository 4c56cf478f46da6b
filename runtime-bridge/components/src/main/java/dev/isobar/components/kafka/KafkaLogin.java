package dev.isobar.components.kafka;

import dev.isobar.api.Krb5Conf;
import dev.isobar.api.Secrets;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule;

/** A SASL mechanism, and whom to log in as. */
sealed interface KafkaLogin extends Serializable {

    /** Kafka's client settings, with the secrets as they are now. */
    Map<String, String> settings(Secrets secrets);

    /** PLAIN, SCRAM-SHA-256 or SCRAM-SHA-512. */
    record Password(String mechanism, String user, String password) implements KafkaLogin {
        @Override
        public Map<String, String> settings(Secrets secrets) {
            String module = mechanism.equals("PLAIN") ? "plain.Plain" : "scram.Scram";
            return Map.of(
                    SaslConfigs.SASL_MECHANISM,
                    mechanism,
                    SaslConfigs.SASL_JAAS_CONFIG,
                    "org.apache.kafka.common.security.%sLoginModule required username=%s password=%s;"
                            .formatted(module, quoted(user), quoted(secrets.reveal(password))));
        }
    }

    /** With no keytab, it uses the ticket that Storm's AutoTGT carries, or else this computer's ticket cache. */
    record Gssapi(String principal, String keytab) implements KafkaLogin {
        private static final String JDK_MODULE =
                "com.sun.security.auth.module.Krb5LoginModule required doNotPrompt=true refreshKrb5Config=true ";

        @Override
        public Map<String, String> settings(Secrets secrets) {
            Krb5Conf.select();
            return Map.of(
                    SaslConfigs.SASL_MECHANISM,
                    SaslConfigs.GSSAPI_MECHANISM,
                    SaslConfigs.SASL_KERBEROS_SERVICE_NAME,
                    "kafka",
                    SaslConfigs.SASL_JAAS_CONFIG,
                    jaas(secrets.credential("TGT")));
        }

        private String jaas(Optional<String> forwarded) {
            if (!keytab.isEmpty()) {
                return JDK_MODULE
                        + "useKeyTab=true keyTab=%s principal=%s;".formatted(quoted(keytab), quoted(principal));
            }
            // Kafka's clients share a login while their JAAS texts are equal, and one that has expired stays so.
            // The module ignores the option, which only gives each new ticket a login of its own.
            return forwarded
                    .map(ticket ->
                            "org.apache.storm.security.auth.kerberos.AutoTGTKrb5LoginModule required ticket=\"%d\";"
                                    .formatted(ticket.hashCode()))
                    .orElse(JDK_MODULE + "useTicketCache=true"
                            + (principal.isEmpty() ? "" : " principal=" + quoted(principal)) + ";");
        }

        /** What to check when the login fails, for which the JDK says only that it could not ask for a password. */
        String advice() {
            return keytab.isEmpty()
                    ? "needs a Kerberos ticket%s, and there is none that is current. On this computer, run kinit. On a cluster, give the card a keytab, or list AutoTGT in topology.auto-credentials"
                            .formatted(principal.isEmpty() ? "" : " of " + principal)
                    : "cannot be logged in to as %s. Check that %s is on this machine and has that principal's present key"
                            .formatted(principal, keytab);
        }
    }

    /** OAuth's client credentials grant. Kafka fetches a new token before the last expires. */
    record OAuth(String tokenUrl, String clientId, String clientSecret, String scope) implements KafkaLogin {
        @Override
        public Map<String, String> settings(Secrets secrets) {
            Map<String, String> settings = new HashMap<>();
            settings.put(SaslConfigs.SASL_MECHANISM, OAuthBearerLoginModule.OAUTHBEARER_MECHANISM);
            settings.put(SaslConfigs.SASL_JAAS_CONFIG, OAuthBearerLoginModule.class.getName() + " required;");
            settings.put(
                    SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS, OAuthBearerLoginCallbackHandler.class.getName());
            settings.put(SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL, tokenUrl);
            settings.put(SaslConfigs.SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_ID, clientId);
            settings.put(SaslConfigs.SASL_OAUTHBEARER_CLIENT_CREDENTIALS_CLIENT_SECRET, secrets.reveal(clientSecret));
            // By default Kafka would wait for ever for a server that does not answer.
            settings.put(SaslConfigs.SASL_LOGIN_CONNECT_TIMEOUT_MS, "10000");
            settings.put(SaslConfigs.SASL_LOGIN_READ_TIMEOUT_MS, "10000");
            if (!scope.isEmpty()) {
                settings.put(SaslConfigs.SASL_OAUTHBEARER_SCOPE, scope);
            }
            return settings;
        }
    }

    /** Kafka reads JAAS text with StreamTokenizer. */
    private static String quoted(String text) {
        return '"'
                + text.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                + '"';
    }
}
