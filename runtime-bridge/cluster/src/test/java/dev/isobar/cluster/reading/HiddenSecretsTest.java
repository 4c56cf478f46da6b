package dev.isobar.cluster.reading;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.api.Passwords;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class HiddenSecretsTest {
    @Test
    void nothingInAStockClustersConfigIsTakenForASecret() throws Exception {
        try (InputStream json =
                HiddenSecretsTest.class.getResourceAsStream("/recordings/running/cluster-configuration.json")) {
            JsonNode config = new ObjectMapper().readTree(json);

            assertThat(config.properties())
                    .hasSizeGreaterThan(200)
                    .noneMatch(setting ->
                            Passwords.isIn(setting.getKey(), setting.getValue().toString()));
        }
    }

    @Test
    void ofAllStormsKeysOnlyThoseForPasswordsNameASecret() throws Exception {
        List<String> keys = new ArrayList<>();
        for (var constant : Config.class.getFields()) {
            keys.add(String.valueOf(constant.get(null)));
        }

        assertThat(keys.stream().filter(key -> Passwords.isSecret(key, "text") && !key.endsWith(".password")))
                .containsExactlyInAnyOrder(
                        Config.STORM_ZOOKEEPER_AUTH_PAYLOAD, Config.STORM_ZOOKEEPER_TOPOLOGY_AUTH_PAYLOAD);
    }

    @Test
    void anErrorHidesThePasswordThatADriverQuotes() {
        String trace =
                "java.io.IOException: jdbc:x://h/d?password=X\n\tat a.B.c(B.java:1)\nCaused by: a.E: amqp://me:X@h";

        assertThat(new ReportedError(Instant.EPOCH, trace.replace("X", "hunter2"), Optional.empty()).stackTrace())
                .isEqualTo(trace.replace("X", "***"));
    }
}
