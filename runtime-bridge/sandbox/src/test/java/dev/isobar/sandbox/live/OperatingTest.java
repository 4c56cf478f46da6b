package dev.isobar.sandbox.live;

import static dev.isobar.sandbox.live.Topologies.FILTER;
import static dev.isobar.sandbox.live.Topologies.SINK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.NameInUseException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.TaskCeilingException;
import dev.isobar.cluster.http.HostMap;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.nimbus.NimbusAccess;
import dev.isobar.cluster.nimbus.NimbusAddress;
import dev.isobar.cluster.nimbus.NimbusCluster;
import dev.isobar.cluster.overview.Supervisor;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proof;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.sandbox.testing.Await;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.storm.generated.StormTopology;
import org.junit.jupiter.api.Test;

class OperatingTest extends OnASandbox {

    @Test
    void aRebalanceSpreadsOntoANewSupervisorAndIsNoRestart() throws Exception {
        TopologySummary topology = cluster.submit(
                submission("spread", Topologies.endless(1), "{\"topology.acker.executors\": 0}"), QUIETLY);
        TopologyWatch watch = new TopologyWatch(cluster, topology.id());
        LiveComponent source = Await.until("a rate", watch::refresh, OperatingTest::flows)
                .components()
                .get(0);
        assertThat(source.reading().counts().acked()).as("with no ackers").isEmpty();

        cluster.setLogLevel(topology.id(), "dev.isobar", Level.DEBUG, Duration.ofSeconds(2));
        awaitLogged(topology, "Only at debug level");
        cluster.deactivate(topology);
        assertThat(cluster.find("spread").status()).isEqualTo(TopologyStatus.INACTIVE);
        cluster.activate(topology);

        assertThatThrownBy(() -> cluster.deployer()
                        .rebalance(topology, new Rebalance(OptionalInt.empty(), Map.of(FILTER, 8), Duration.ZERO)))
                .isInstanceOfSatisfying(
                        TaskCeilingException.class,
                        ceiling -> assertThat(ceiling.tasks()).isEqualTo(2));
        assertThat(cluster.find("spread").status()).isEqualTo(TopologyStatus.ACTIVE);

        sandbox.addSupervisor();
        assertThat(cluster.deployer()
                        .rebalance(topology, new Rebalance(OptionalInt.of(2), Map.of(FILTER, 2), Duration.ZERO)))
                .isEqualTo(new Rebalance.Result(2, Map.of("source", 1, FILTER, 2, SINK, 1), true));
        assertThat(cluster.overview().supervisors()).hasSize(2).allSatisfy(supervisor -> {
            assertThat(supervisor.workers())
                    .extracting(Supervisor.Slot::topologyName)
                    .containsExactly("spread");
            assertThat(supervisor.free())
                    .as("the default scheduler books nothing")
                    .isEmpty();
        });
        assertThat(Await.until("the new workers' rates", watch::refresh, OperatingTest::flows)
                        .restarts())
                .isZero();

        assertThat(changesTo(submission("spread", Topologies.endless(1), "{\"topology.acker.executors\": 0}")))
                .containsExactly(
                        "größe: executors 2 -> 1, which undoes a rebalance",
                        "topology.workers: 2 -> 1, which undoes a rebalance");
        assertThat(changesTo(submission(
                        "spread", Topologies.endless(2), "{\"topology.acker.executors\": 0, \"topology.workers\": 2}")))
                .isEmpty();
    }

    private List<String> changesTo(Submission next) throws Exception {
        return Redeploy.prepare(cluster, next, folder.resolve("previous.jar")).changes().stream()
                .map(SubmissionChange::toString)
                .toList();
    }

    @Test
    void whatNimbusMakesOfAConfigIsNoChange() throws Exception {
        StormTopology topology = Topologies.endless(2);
        topology.get_bolts()
                .get(SINK)
                .get_common()
                .set_json_conf("{\"topology.kryo.register\": [\"java.time.Instant\"]}");
        Submission submission = submission(
                "same",
                topology,
                "{\"topology.kryo.register\": [\"java.util.UUID\"], \"topology.max.task.parallelism\": 1}");
        cluster.submit(submission, QUIETLY);

        assertThat(changesTo(submission)).isEmpty();
    }

    @Test
    void aSubmitThatNimbusAnswersAfterTheClientsTimeOutHasWorked() throws Exception {
        try (FrontDoor door = FrontDoor.plain(sandbox)) {
            Cluster impatient = new NimbusCluster(
                    new NimbusAccess(
                            List.of(new NimbusAddress("127.0.0.1", door.port())),
                            new NimbusAccess.Plain(),
                            HostMap.NONE,
                            17,
                            Duration.ofSeconds(3)),
                    HttpAccess.anonymous());
            String oneNimbusTooFew =
                    "{\"topology.min.replication.count\": 2, \"topology.max.replication.wait.time.sec\": 3}";

            TopologySummary submitted =
                    impatient.submit(submission("slow", Topologies.endless(1), oneNimbusTooFew), QUIETLY);

            assertThat(cluster.find("slow").id()).isEqualTo(submitted.id());
        }
    }

    private static boolean flows(LiveTopology live) {
        return live.workersAreUp()
                && live.components().stream()
                        .allMatch(card -> card.rates().throughput().orElse(0) > 0);
    }

    @Test
    void aNameIsInUseUntilItsKilledTopologyIsGone() throws Exception {
        Submission submission = submission("taken", Topologies.endless(1), "{}");
        TopologySummary first = cluster.submit(submission, QUIETLY);
        assertThatThrownBy(() -> cluster.submit(submission, QUIETLY)).isInstanceOf(NameInUseException.class);

        cluster.kill(first, Duration.ofSeconds(1));
        cluster.awaitNameFree("taken", Duration.ofMinutes(1));
        TopologySummary second = cluster.submit(submission, QUIETLY);

        assertThat(second.id()).isNotEqualTo(first.id());
        assertThatThrownBy(() -> cluster.kill(first, Duration.ZERO)).isInstanceOf(NoSuchTopologyException.class);
        assertThat(cluster.find("taken").status()).isEqualTo(TopologyStatus.ACTIVE);
    }

    @Test
    void interruptingAnUploadStartsNothing() throws Exception {
        Submission submission = submission("cancelled", Topologies.endless(1), "{}");

        assertThatThrownBy(() -> cluster.submit(
                        submission, (bytes, total) -> Thread.currentThread().interrupt()))
                .isInstanceOf(InterruptedException.class);
        assertThat(cluster.topologies()).isEmpty();
    }

    @Test
    void aRedeployShowsWhatChangedAndReplacesTheTopology() throws Exception {
        TopologySummary old = cluster.submit(
                submission("app", Topologies.endless(1), "{\"topology.max.spout.pending\": 100, \"mine\": [1]}"),
                QUIETLY);
        Redeploy redeploy = Redeploy.prepare(
                cluster,
                submission(
                        "app",
                        Topologies.endless(2),
                        "{\"topology.max.spout.pending\": 200, \"db.password\": \"hunter2\"}"),
                folder.resolve("previous.jar"));
        assertThat(redeploy.changes())
                .extracting(SubmissionChange::toString)
                .containsExactly(
                        "größe: executors 1 -> 2",
                        "db.password: added",
                        "mine: removed",
                        "topology.max.spout.pending: 100 -> 200");

        List<Redeploy.Step> steps = new ArrayList<>();
        Redeploy.Outcome outcome = redeploy.run(quickly(), steps::add, QUIETLY);

        assertThat(steps)
                .containsExactly(
                        Redeploy.Step.DRAINING,
                        Redeploy.Step.SUBMITTING,
                        Redeploy.Step.STARTING,
                        Redeploy.Step.PROVING);
        assertThat(outcome.proof().result()).isEqualTo(Proof.Result.PROVEN);
        assertThat(outcome.running().id()).isNotEqualTo(old.id());
        assertThat(cluster.read(outcome.running().id())
                        .component(FILTER)
                        .orElseThrow()
                        .executors())
                .isEqualTo(2);
    }

    @Test
    void aRedeployThatFailsToStartPutsThePreviousVersionBack() throws Exception {
        cluster.submit(submission("app", Topologies.endless(1), "{\"mine\": \"kept\"}"), QUIETLY);
        Redeploy redeploy = Redeploy.prepare(
                cluster, submission("app", Topologies.failingToPrepare(), "{}"), folder.resolve("previous.jar"));

        Redeploy.Outcome outcome = redeploy.run(quickly(), step -> {}, QUIETLY);

        assertThat(outcome.rolledBack()).isTrue();
        assertThat(outcome.proof().sentence()).contains(SINK, "No database");
        assertThat(folder.resolve("previous.jar")).hasSameBinaryContentAs(jar);
        TopologyReading restored = Await.until(
                        "the previous version",
                        new TopologyWatch(cluster, outcome.running().id())::refresh,
                        OperatingTest::flows)
                .reading();
        assertThat(restored.config().get("mine")).hasValue("kept");
        awaitLogged(outcome.running(), "Got a key of 7 letters");
        assertThat(cluster.logs()
                        .search(outcome.running().id(), LogFilter.containing("hunter2"), 1)
                        .entries())
                .isEmpty();
        assertThat(restored.config().toString()).doesNotContain("hunter2");
    }

    @Test
    void aRedeployThatIsRefusedOrCancelledAfterTheKillLeavesThePreviousVersion() throws Exception {
        cluster.submit(submission("app", Topologies.endless(1), "{}"), QUIETLY);
        Path previous = folder.resolve("previous.jar");

        Redeploy.Outcome refused = Redeploy.prepare(
                        cluster, submission("app", Topologies.endless(1), "{\"topology.workers\": \"many\"}"), previous)
                .run(quickly(), step -> {}, QUIETLY);
        assertThat(refused.proof().sentence()).contains("refused", "TOPOLOGY_WORKERS");

        Redeploy.Outcome cancelled = Redeploy.prepare(cluster, submission("app", Topologies.endless(2), "{}"), previous)
                .run(
                        quickly(),
                        step -> {
                            if (step == Redeploy.Step.SUBMITTING) {
                                Thread.currentThread().interrupt();
                            }
                        },
                        QUIETLY);
        assertThat(cancelled.proof().sentence()).isEqualTo("The redeploy was cancelled.");
        assertThat(cluster.read(cancelled.running().id())
                        .component(FILTER)
                        .orElseThrow()
                        .executors())
                .isEqualTo(1);
    }

    private static Redeploy.Options quickly() {
        return new Redeploy.Options(Duration.ofSeconds(1), Duration.ofSeconds(1), true);
    }
}
