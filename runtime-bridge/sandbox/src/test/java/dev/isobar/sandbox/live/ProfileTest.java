package dev.isobar.sandbox.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.profile.ClusterConnector;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ProfileBuilder;
import dev.isobar.cluster.profile.ProfileSecret;
import dev.isobar.cluster.profile.ProfileSecrets;
import dev.isobar.cluster.profile.ProfileStore;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.replay.TestCertificates;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.sandbox.testing.Await;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A cluster that is known by nothing but its saved profile. */
class ProfileTest extends OnASandbox {
    private final ProfileSecrets secrets = new ProfileSecrets(new MemoryKeychain(), Map.of());

    private Cluster connect(ProfileBuilder profile) throws ClusterException {
        ProfileStore store = new ProfileStore(folder.resolve("clusters"));
        store.save(profile.build());
        return new ClusterConnector(secrets).connect(store.load("prod"));
    }

    private static ProfileBuilder through(FrontDoor... doors) {
        return ClusterProfile.named("prod")
                .nimbus(Arrays.stream(doors).map(FrontDoor::address).toList());
    }

    @Test
    void submitsWithDigestSaslAndLeavesNoConnectionOpen() throws Exception {
        try (FrontDoor door = FrontDoor.digest(sandbox, folder, "bob", "s3cret")) {
            ProfileBuilder profile = through(door).nimbusLogin(ClusterProfile.NimbusAuth.DIGEST, "bob");
            secrets.put("prod", ProfileSecret.NIMBUS, "wrong");
            assertThatThrownBy(connect(profile)::topologies).hasMessageContainingAll(door.address(), "DIGEST-MD5");
            assertThatThrownBy(connect(through(door))::topologies).isInstanceOf(UnreachableException.class);

            secrets.put("prod", ProfileSecret.NIMBUS, "s3cret");
            Cluster remote = connect(profile);
            List<Long> progress = new ArrayList<>();
            TopologySummary topology = remote.submit(
                    submission("remote", Topologies.finite(10), "{}"), (bytes, total) -> progress.add(bytes));

            assertThat(progress).startsWith(0L).endsWith(Files.size(jar));
            Await.until("the end", () -> remote.read(topology.id()).ended());
            Await.until("every connection to be closed", () -> door.openConnections() == 0);
        }
    }

    @Test
    void submitsOverMutualTlsAndVerifiesTheCertificate() throws Exception {
        TestCertificates certificates = TestCertificates.create(folder, "ip:127.0.0.1");
        secrets.put("prod", ProfileSecret.KEY_STORE, TestCertificates.PASSWORD);
        try (FrontDoor door = FrontDoor.tls(sandbox, certificates.context())) {
            ProfileBuilder profile =
                    through(door).nimbusLogin(ClusterProfile.NimbusAuth.TLS, "").keyStore(certificates.keyStore());
            assertThatThrownBy(connect(profile)::topologies).hasMessageContaining("certificate is not trusted");

            TopologySummary topology = connect(profile.trust(certificates.pem()))
                    .submit(submission("secure", Topologies.finite(10), "{}"), QUIETLY);
            assertThat(cluster.find("secure").id()).isEqualTo(topology.id());

            assertThatThrownBy(connect(profile.nimbus(List.of("localhost:" + door.port())))::topologies)
                    .hasMessageContainingAll("not trusted", "localhost");
        }
    }

    @Test
    void followsTheLeaderAmongTheProfilesHostsAndNoFurther() throws Exception {
        try (FrontDoor first = FrontDoor.plain(sandbox)) {
            Cluster remote;
            try (FrontDoor second = FrontDoor.plain(sandbox)) {
                first.among(second, first);
                second.among(second, first);
                remote = connect(through(first, second));
                assertThat(remote.topologies()).isEmpty();
                assertThat(remote.address()).isEqualTo(second.address());
                assertThatThrownBy(connect(through(first))::topologies)
                        .hasMessageContainingAll("not the leader", second.address());
            }
            first.among(first);

            assertThat(remote.topologies()).isEmpty();
            assertThat(remote.address()).isEqualTo(first.address());
        }
    }

    @Test
    void refusesAStormThatIsTooOldBeforeAnythingIsKilled() throws Exception {
        Submission submission = submission("app", Topologies.finite(10), "{}");
        cluster.submit(submission, QUIETLY);
        try (FrontDoor door = FrontDoor.plain(sandbox)) {
            door.claimVersion("2.3.1");

            assertThatThrownBy(
                            () -> Redeploy.prepare(connect(through(door)), submission, folder.resolve("previous.jar")))
                    .hasMessageContainingAll("2.3.1", "and later");
            assertThat(cluster.find("app").status()).isEqualTo(TopologyStatus.ACTIVE);
        }
    }
}
