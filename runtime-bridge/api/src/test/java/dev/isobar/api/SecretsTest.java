package dev.isobar.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(strings = {"a\"b c€d3f", "a\"\"b c€d3f", "a%22b+c%E2%82%ACd3f", "A\\\"B C\\u20acD3F"})
    void aValueIsBlankedOutOfAFailureHoweverItWasEscaped(String spelling) {
        Secrets secrets = new Secrets(Map.of(Secrets.credentialKey("p"), "a\"b c€d3f"));
        assertThat(secrets.conceal(new IOException("No: " + spelling + ".", new IllegalStateException(spelling))))
                .hasMessage("No: ***.")
                .hasRootCauseMessage("java.lang.IllegalStateException: ***");
    }

    @Test
    void aRenewedValueIsRevealedAndTheOldOneStaysConcealed() {
        Secrets secrets = new Secrets(Map.of(Secrets.credentialKey("p"), "first-value"));

        secrets.renew(Map.of(Secrets.credentialKey("p"), "second-value"));

        assertThat(secrets.reveal("${secret:p}")).isEqualTo("second-value");
        assertThat(secrets.conceal("first-value, second-value")).isEqualTo("***, ***");
    }
}
