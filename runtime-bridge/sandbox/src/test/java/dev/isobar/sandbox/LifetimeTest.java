package dev.isobar.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.sandbox.daemon.Jvm;
import dev.isobar.sandbox.daemon.SandboxLayout;
import dev.isobar.sandbox.daemon.SandboxTimings;
import dev.isobar.sandbox.testing.Await;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** However a sandbox ends, its processes and state go, and its logs stay. */
class LifetimeTest {
    @TempDir
    Path home;

    /** Stands for Isobar: it runs a topology, prints its sandbox's folder, and waits. */
    static final class Owner {
        public static void main(String[] args) throws Exception {
            Sandbox sandbox = Sandbox.start(Path.of(args[0]));
            runForkingTopology(sandbox).awaitAcked(1);
            System.out.println("folder " + sandbox.workerLogs().getParent().getFileName());
            System.in.read();
        }

        static Submitted runForkingTopology(Sandbox sandbox) throws Exception {
            return Submitted.to(sandbox, "forks", Map.of(), Parts.numbersInto(1, new Parts.Forks(), 1));
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "The bolt runs sleep")
    void twoOwnersShareAHomeAndNothingSurvivesAKilledOne() throws Exception {
        Process owner = startOwner();
        try (Sandbox own = Sandbox.start(home)) {
            Submitted topology = Owner.runForkingTopology(own);
            SandboxLayout others = new SandboxLayout(home.resolve(owner.inputReader(UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("folder "))
                    .findFirst()
                    .orElseThrow()
                    .substring("folder ".length())));
            topology.awaitAcked(1);
            SandboxFolder.createIn(home).close();
            assertThat(others.secret()).exists();

            List<ProcessHandle> orphans = owner.descendants().toList();
            assertThat(orphans).as("daemon, worker and the bolt's process").hasSize(3);
            owner.toHandle().destroyForcibly();
            awaitEnd(orphans);
            SandboxFolder.createIn(home).close();
            assertThat(others.state()).doesNotExist();
            assertThat(others.workerLogs()).isDirectoryRecursivelyContaining("glob:**/worker.log");

            assertThat(own.isAlive()).isTrue();
            assertThat(topology.acked()).isEqualTo(1);
            List<ProcessHandle> workers = own.daemon().descendants().toList();
            assertThat(workers).hasSize(2);
            own.daemon().destroyForcibly();
            awaitEnd(workers);
            Await.until("the daemon's death to show", () -> !own.isAlive());
            assertThatThrownBy(own::addSupervisor).hasMessageContaining("did not add a Supervisor");
        } finally {
            owner.destroyForcibly();
        }
    }

    @Test
    void closeEndsEveryProcessAndLeavesOnlyLogs() throws Exception {
        Sandbox sandbox = Sandbox.start(home);
        Submitted topology;
        List<ProcessHandle> workers;
        Path deadLetters;
        try (sandbox) {
            topology = Submitted.to(sandbox, "closed", Map.of(), Parts.numbersInto(1, new Parts.Sink(), 1));
            topology.awaitAcked(1);
            assertThat(sandbox.cluster().find("closed").id()).isEqualTo(topology.id());
            workers = sandbox.daemon().descendants().toList();
            deadLetters = Files.createFile(sandbox.workerLogs()
                    .resolve(Path.of(topology.id(), topology.ports().get(0).toString(), "dead-letters.log")));
        }
        assertThat(sandbox.isAlive()).isFalse();
        assertThat(workers).hasSize(1).noneMatch(Proc::isRunning);
        assertThat(new SandboxLayout(sandbox.workerLogs().getParent()).state()).doesNotExist();
        assertThat(deadLetters).exists();
        assertThat(sandbox.cluster().logs().list(topology.id())).isNotEmpty();
        assertThatThrownBy(sandbox.cluster()::topologies).isInstanceOf(ClusterException.class);
        assertThat(topology.logs()).contains("Shutting down worker");
    }

    @Test
    void anInterruptedStartLeavesNoProcessAndNoState() throws Exception {
        List<ProcessHandle> before = ProcessHandle.current().children().toList();
        FutureTask<Sandbox> start = new FutureTask<>(() -> Sandbox.start(home));
        Thread starter = new Thread(start);
        starter.start();
        List<ProcessHandle> daemon = Await.until(
                "the daemon",
                () -> ProcessHandle.current()
                        .children()
                        .filter(child -> !before.contains(child))
                        .toList(),
                children -> !children.isEmpty());
        starter.interrupt();

        assertThatThrownBy(start::get).hasCauseInstanceOf(InterruptedException.class);
        assertThat(daemon).noneMatch(Proc::isRunning);
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files).noneMatch(file -> file.endsWith("state"));
        }
    }

    @Test
    void aFailedStartQuotesTheDaemonsLog() throws Exception {
        try (SandboxFolder folder = SandboxFolder.createIn(home)) {
            Files.delete(folder.layout().secret());
            try (DaemonProcess daemon =
                    DaemonProcess.launch(StormLibraries.installed(), folder.layout(), SandboxTimings.QUICK)) {
                assertThatThrownBy(daemon::awaitStart)
                        .isInstanceOf(IOException.class)
                        .hasMessageContainingAll(
                                "The sandbox did not start", "exit status 1", "daemon.log", "NoSuchFileException");
            }
        }
    }

    /** Without storm-server, as in the app, and as on a machine whose own name has no address. */
    private Process startOwner() throws IOException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, 0))
                .filter(entry -> !entry.contains("storm-server"))
                .collect(joining(File.pathSeparator));
        return new ProcessBuilder(
                        Jvm.executable(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djdk.net.hosts.file=" + Files.createFile(home.resolve("no-hosts")),
                        "-cp",
                        classPath,
                        Owner.class.getName(),
                        home.toString())
                .redirectErrorStream(true)
                .start();
    }

    private static void awaitEnd(List<ProcessHandle> processes) throws Exception {
        Await.until("the end of " + processes, () -> processes.stream().noneMatch(Proc::isRunning));
    }
}
