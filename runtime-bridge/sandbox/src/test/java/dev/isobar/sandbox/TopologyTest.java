package dev.isobar.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.sandbox.daemon.SandboxLayout;
import dev.isobar.sandbox.testing.Await;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.RebalanceOptions;
import org.apache.storm.generated.SupervisorSummary;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Topologies on one sandbox, whose home has spaces, a comma and letters beyond ASCII in its path. */
class TopologyTest {
    @TempDir
    static Path temp;

    private static Sandbox sandbox;

    @BeforeAll
    static void start() throws Exception {
        boolean unicodePaths = "UTF-8".equals(System.getProperty("sun.jnu.encoding"));
        sandbox = Sandbox.start(temp.resolve(unicodePaths ? "Zoë's home, 東京 + 100%" : "Zoe's home, A + 100%"));
    }

    @AfterAll
    static void close() {
        sandbox.close();
    }

    @Test
    void twoWorkersCountExactlyAndLogsAreKeptAndRolled() throws Exception {
        Submitted first = Submitted.to(
                sandbox,
                "exact",
                Map.of(Config.TOPOLOGY_WORKERS, 2),
                Parts.numbersInto(10_007, new Parts.Reporter(), 2));
        first.awaitAcked(10_007);
        Await.until("the bolts' counts", first::executed, executed -> executed == 10_007);
        assertThat(first.emitted()).isEqualTo(10_007);
        assertThat(first.ports()).hasSize(2);
        first.kill();

        Submitted second = Submitted.to(sandbox, "exact", Map.of(), Parts.numbersInto(13, new Parts.Chatty(), 1));
        second.awaitAcked(13);
        Path folder = sandbox.workerLogs()
                .resolve(second.id())
                .resolve(second.ports().get(0).toString());
        Await.until("a rolled log", () -> Files.exists(folder.resolve("worker.log.1.gz")));
        assertThat(Files.size(folder.resolve("worker.log"))).isLessThan(20L << 20);
        second.kill();

        assertThat(first.logs())
                .containsPattern("(?m)^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d\\.\\d{3} \\S+ \\S.* \\[INFO] "
                        + "Zürich 東京 charset=UTF-8$")
                .contains("jackson=null cluster=null server=null", "Shutting down worker")
                .doesNotContain("We should not be alive");
    }

    @Test
    void aBlockedBoltHoldsBackASpoutInAnotherWorker() throws Exception {
        Path release = temp.resolve("release");
        // With no ackers and no limit on pending tuples, only back-pressure can stop the spout.
        Submitted topology = Submitted.to(
                sandbox,
                "pressure",
                Map.of(
                        Config.TOPOLOGY_WORKERS, 2,
                        Config.TOPOLOGY_ACKER_EXECUTORS, 0,
                        Config.TOPOLOGY_EXECUTOR_RECEIVE_BUFFER_SIZE, 128),
                Parts.numbersInto(Long.MAX_VALUE, new Parts.Blocked(release), 1));
        Await.until("the first tuples", topology::emitted, emitted -> emitted > 128);
        assertThat(topology.ports()).hasSize(2);
        Await.until("the spout to stall", () -> {
            long before = topology.emitted();
            Thread.sleep(2500);
            return topology.emitted() == before;
        });
        long held = topology.emitted();
        assertThat(topology.executed()).isZero();

        Files.createFile(release);
        Await.until("the spout to go on", topology::executed, executed -> executed > held);
        assertThat(topology.logs()).doesNotContain("The worker ended", "Dropping");
        topology.kill();
    }

    @Test
    void aCrashedWorkerRestartsAndItsPeerConnectsAgain() throws Exception {
        Path fuse = Files.createFile(temp.resolve("fuse"));
        Submitted topology = Submitted.to(
                sandbox,
                "crash",
                Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 2),
                Parts.numbersInto(100, new Parts.CrashesOnce(fuse), 1));
        topology.awaitAcked(100);
        assertThat(fuse).doesNotExist();
        assertThat(topology.logs()).contains("Planted crash", "The worker ended with exit status");
        topology.kill();
    }

    @Test
    void aJvmThatCannotStartSaysWhyInTheLogAndIsTriedAgain() throws Exception {
        Submitted topology = Submitted.to(
                sandbox,
                "bad-option",
                Map.of(Config.TOPOLOGY_WORKER_CHILDOPTS, "-XX:+NoSuchOption"),
                Parts.numbersInto(1, new Parts.Sink(), 1));
        String complaint = "STDERR launcher [INFO] Unrecognized VM option 'NoSuchOption'";
        String logs = Await.until(
                "a second try", topology::logs, text -> text.indexOf(complaint) < text.lastIndexOf(complaint));
        assertThat(logs).contains("The worker ended with exit status 1");
        topology.kill();
    }

    @Test
    void aRebalanceSpreadsOntoAnAddedSupervisor() throws Exception {
        Submitted topology = Submitted.to(sandbox, "spread", Map.of(), Parts.numbersInto(500, new Parts.Sink(), 2));
        Await.until("an assignment", topology::ports, ports -> ports.size() == 1);
        sandbox.addSupervisor();
        assertThat(supervisors()).extracting(SupervisorSummary::get_num_workers).containsExactly(16, 16);

        RebalanceOptions two = new RebalanceOptions();
        two.set_num_workers(2);
        two.set_wait_secs(0);
        Submitted.ask(sandbox, nimbus -> {
            nimbus.rebalance(topology.name(), two);
            return null;
        });
        Await.until(
                "a worker on each",
                TopologyTest::supervisors,
                all -> all.stream().allMatch(supervisor -> supervisor.get_num_used_workers() == 1));
        Await.until(
                "both workers to report",
                topology::executors,
                all -> all.stream().allMatch(ExecutorSummary::is_set_stats));
        topology.awaitAcked(500);
        assertThat(topology.ports()).hasSize(2);
        topology.kill();
    }

    /** Removing the file stands for a kill that comes before the download ends, which is too brief to aim at. */
    @Test
    void aKillOfATopologyWhoseFilesAreNotThereLeavesTheSandboxAlive() throws Exception {
        Submitted topology = Submitted.to(sandbox, "early", Map.of(), Parts.numbersInto(1, new Parts.Sink(), 1));
        topology.awaitAcked(1);
        SandboxLayout layout = new SandboxLayout(sandbox.workerLogs().getParent());
        for (SupervisorSummary supervisor : supervisors()) {
            Files.deleteIfExists(layout.state()
                    .resolve(Path.of(
                            supervisor.get_supervisor_id(),
                            "supervisor",
                            "stormdist",
                            topology.id(),
                            "stormconf.ser")));
        }
        topology.kill();
        Await.until(
                "the Supervisor to miss the file",
                () -> Files.readString(layout.daemonLog()).contains("Local base blobs are not available"));
        assertThat(sandbox.isAlive()).isTrue();
    }

    @Test
    void aNameThatWouldHaltTheSupervisorIsRefused() {
        assertThatThrownBy(
                        () -> Submitted.to(sandbox, "my topology", Map.of(), Parts.numbersInto(1, new Parts.Sink(), 1)))
                .isInstanceOfSatisfying(
                        InvalidTopologyException.class,
                        refusal -> assertThat(refusal.get_msg()).contains("'my topology' may hold only"));
    }

    private static List<SupervisorSummary> supervisors() throws Exception {
        return Submitted.ask(sandbox, nimbus -> nimbus.getClusterInfo().get_supervisors());
    }
}
