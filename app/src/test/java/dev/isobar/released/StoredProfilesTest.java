package dev.isobar.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ProfileStore;
import java.net.URI;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cluster profiles from 0.1.0. */
class StoredProfilesTest {
    private final ReleaseFiles release;

    StoredProfilesTest(@TempDir Path folder) throws Exception {
        release = ReleaseFiles.copyTo(folder);
    }

    @Test
    void aProfileWithPasswordLoginsKeepsEveryValue() throws ClusterException {
        ClusterProfile prod = store().load("prod");

        assertThat(prod.ui()).contains(URI.create("https://storm.example.com/ui"));
        assertThat(prod.uiLogin()).isEqualTo(new ClusterProfile.UiLogin(ClusterProfile.UiAuth.BASIC, "ada"));
        assertThat(prod.nimbus())
                .map(String::valueOf)
                .containsExactly("nimbus-1.example.com:6627", "nimbus-2.example.com:6628");
        assertThat(prod.nimbusLogin())
                .isEqualTo(new ClusterProfile.NimbusLogin(ClusterProfile.NimbusAuth.DIGEST, "deployer"));
        assertThat(prod.hostMap().targets()).containsOnly(entry("worker-1", "192.0.2.11"));
        assertThat(prod.logHosts()).containsExactly("*.logs.example.com");
        assertThat(prod.workerJava()).isEqualTo(21);
        assertThat(prod.parameters()).containsOnly(entry("least", "010"), entry("brokers", "kafka.example.com:9093"));
    }

    @Test
    void aProfileWithCertificatesKeepsEveryValue() throws ClusterException {
        ClusterProfile staging = store().load("staging-eu");

        assertThat(staging.ui()).contains(URI.create("https://staging.example.com:8443"));
        assertThat(staging.uiLogin().auth()).isEqualTo(ClusterProfile.UiAuth.BEARER);
        assertThat(staging.nimbus()).map(String::valueOf).containsExactly("staging.example.com:6627");
        assertThat(staging.nimbusLogin().auth()).isEqualTo(ClusterProfile.NimbusAuth.TLS);
        assertThat(staging.trust()).contains(Path.of("/home/user/certs/ca.pem"));
        assertThat(staging.keyStore()).contains(Path.of("/home/user/certs/client.p12"));
    }

    @Test
    void aProfileWithOnlyAnAddressHasTheDefaults() throws ClusterException {
        assertThat(store().load("lab"))
                .isEqualTo(ClusterProfile.named("lab")
                        .ui("http://lab.example.com:8080")
                        .workerJava(17)
                        .build());
    }

    @Test
    void everyProfileIsListedAndCanBeSavedAgain() throws ClusterException {
        assertThat(store().names()).containsExactly("lab", "prod", "staging-eu");
        for (String name : store().names()) {
            ClusterProfile stored = store().load(name);

            store().save(stored);

            assertThat(store().load(name)).isEqualTo(stored);
        }
    }

    private ProfileStore store() {
        return new ProfileStore(release.home().profiles());
    }
}
