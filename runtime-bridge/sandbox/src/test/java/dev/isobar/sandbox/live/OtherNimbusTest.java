package dev.isobar.sandbox.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.ClusterConnector;
import dev.isobar.cluster.profile.ClusterProfile;
import dev.isobar.cluster.profile.ProfileSecrets;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.cluster.submit.Submission;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The sandbox's Nimbus, behind a door that makes it answer as a newer one does, or one with another scheduler. */
class OtherNimbusTest extends OnASandbox {
    private static final String MASK = "*****";
    private static final String CONFIG = """
            {"db.password": "real", "shared.secret": "own", "db.user": "ann"}""";

    private FrontDoor door;
    private ReplayServer logViewer;
    private Cluster remote;

    @BeforeEach
    void connect() throws Exception {
        door = FrontDoor.plain(sandbox);
        logViewer = ReplayServer.start();
        remote = new ClusterConnector(new ProfileSecrets(new MemoryKeychain(), Map.of()))
                .connect(ClusterProfile.named("prod")
                        .nimbus(List.of(door.address()))
                        .hostMap(Map.of("127.0.0.1", logViewer.address()))
                        .build());
    }

    @AfterEach
    void disconnect() throws Exception {
        door.close();
        logViewer.close();
    }

    /** The cluster has a {@code shared.secret} and a daemon's password of its own. */
    private void maskAs31Does() {
        door.claimVersion("3.1.0");
        door.editConfigs(config -> {
            config.replace("db.password", MASK);
            config.put("shared.secret", MASK);
            config.put("ui.https.keystore.password", MASK);
            config.put("storm.zookeeper.topology.auth.payload", MASK);
        });
    }

    private Submission retrieve(TopologySummary topology) throws Exception {
        return remote.deployer().retrieve(topology, folder.resolve("previous.jar"));
    }

    @Test
    void submitsWhatAnotherMajorVersionOfStormSerialized() throws Exception {
        StormTopology topology = Topologies.finite(1);
        topology.set_storm_version("3.1.0");

        assertThat(remote.submit(submission("labelled", topology, "{}"), QUIETLY)
                        .name())
                .isEqualTo("labelled");
    }

    @Test
    void triesAnUnknownStormUnderItsOwnLabel() throws Exception {
        door.claimVersion("7.2.0");

        remote.submit(submission("future", Topologies.finite(1), "{}"), QUIETLY);

        assertThat(door.submittedLabel()).isEqualTo("7.2.0");
        assertThat(remote.deployer().workers().java()).isEqualTo(25);
    }

    @Test
    void givesBackTheRealValuesOfMaskedSettingsAndNoneOfTheDaemons() throws Exception {
        TopologySummary topology = cluster.submit(submission("foreign", Topologies.finite(1), CONFIG), QUIETLY);
        maskAs31Does();

        Submission previous = retrieve(topology);

        assertThat(previous.given().get("db.password")).hasValue("real");
        assertThat(previous.given().get("shared.secret")).hasValue("own");
        assertThat(previous.unmasked()).containsExactlyInAnyOrder("db.password", "shared.secret");
        assertThat(previous.configJson()).contains("ann").doesNotContain(MASK, "keystore", "payload");
        remote.deployer().check(previous);
    }

    @Test
    void neverSubmitsAMaskThatItCannotReplace() throws Exception {
        TopologySummary topology = cluster.submit(submission("withheld", Topologies.finite(1), CONFIG), QUIETLY);
        maskAs31Does();
        door.withholdConfigFiles();

        Submission previous = retrieve(topology);

        assertThatThrownBy(() -> remote.submit(previous, QUIETLY))
                .hasMessageContainingAll("\"withheld\"", MASK, "db.password, shared.secret");
        Redeploy redeploy = Redeploy.prepare(
                remote, submission("withheld", Topologies.finite(1), CONFIG), folder.resolve("running.jar"));
        assertThatThrownBy(() ->
                        redeploy.run(new Redeploy.Options(Duration.ZERO, Duration.ZERO, true), step -> {}, QUIETLY))
                .hasMessageContainingAll("Nothing was changed", "db.password");
        assertThat(door.submittedLabel()).isNull();
        assertThat(cluster.find("withheld").status()).isEqualTo(TopologyStatus.ACTIVE);
    }

    @Test
    void refusesABuildWhoseExtraJarsGoWithItsRun() {
        StormTopology topology = Topologies.finite(1);
        topology.add_to_dependency_jars("dep-extra.jar");

        assertThatThrownBy(() -> remote.deployer().check(submission("extra", topology, "{}")))
                .hasMessageContaining("--jars");
    }

    @Test
    void doesNotAskTheResourceAwareSchedulerForANumberOfWorkers() throws Exception {
        TopologySummary topology = cluster.submit(submission("placed", Topologies.finite(1), "{}"), QUIETLY);
        assertThat(remote.deployer().choosesWorkerCount()).isFalse();
        door.editConfigs(
                config -> config.put("storm.scheduler", "org.apache.storm.scheduler.resource.ResourceAwareScheduler"));

        assertThatThrownBy(() -> remote.deployer()
                        .rebalance(topology, new Rebalance(OptionalInt.of(3), Map.of(), Duration.ZERO)))
                .isInstanceOf(ClusterException.class)
                .hasMessageContaining("resource-aware scheduler");
    }
}
