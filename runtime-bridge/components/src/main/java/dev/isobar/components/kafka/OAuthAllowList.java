package dev.isobar.components.kafka;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.SaslConfigs;

/**
 * Kafka's client uses only the OAuth addresses and files that a system property lists. That protects a server which runs
 * other people's settings. A card's settings come from the author of the jar, so what they name is added.
 */
final class OAuthAllowList {
    private static final String URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
    private static final String FILES = "org.apache.kafka.sasl.oauthbearer.allowed.files";
    private static final Map<String, String> PROPERTIES = Map.of(
            SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL, URLS,
            SaslConfigs.SASL_OAUTHBEARER_ASSERTION_FILE, FILES,
            SaslConfigs.SASL_OAUTHBEARER_ASSERTION_PRIVATE_KEY_FILE, FILES,
            SaslConfigs.SASL_OAUTHBEARER_ASSERTION_TEMPLATE_FILE, FILES);

    private OAuthAllowList() {}

    static synchronized void add(Map<String, Object> config) {
        PROPERTIES.forEach((setting, property) -> {
            String listed = System.getProperty(property, "");
            if (config.get(setting) instanceof String wanted
                    && !List.of(listed.split(",")).contains(wanted)) {
                System.setProperty(property, listed.isEmpty() ? wanted : listed + "," + wanted);
            }
        });
    }
}
