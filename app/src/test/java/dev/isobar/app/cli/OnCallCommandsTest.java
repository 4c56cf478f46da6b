package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.WorkerRequest;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Read-only profiles, acknowledged errors, daemons' logs and the commands on one worker. */
class OnCallCommandsTest {
    private static final String TOPOLOGY = "/api/v1/topology/" + Recordings.TRENDS;

    @AutoClose
    private final ReplayServer ui = ReplayServer.running();

    @TempDir
    Path folder;

    private CommandResult.User user;

    OnCallCommandsTest() throws IOException {}

    @BeforeEach
    void addProfile() {
        user = new CommandResult.User(new Home(folder.resolve("home")));
        user.isobar("cluster", "add", "prod", "--ui", ui.address(), "--map-host", "localhost=" + ui.address());
    }

    private CommandResult onProd(Object... args) {
        return user.isobar(
                Stream.concat(Stream.of(args), Stream.of("--cluster", "prod")).toArray());
    }

    @Test
    void aReadOnlyProfileIsWatchedAndRefusesEveryChangeWithoutAsking() {
        user.isobar("cluster", "edit", "prod", "--read-only");

        assertThat(List.of(
                        onProd("activate", "trends"),
                        onProd("deactivate", "trends"),
                        onProd("kill", "trends"),
                        onProd("kill", "trends", "--flush"),
                        onProd("rebalance", "trends", "-n", "2"),
                        onProd("log-level", "trends", "debug"),
                        onProd("worker", "threads", "trends", "6701"),
                        onProd("worker", "restart", "trends", "6701"),
                        onProd("doctor", "trends", "--apply"),
                        onProd("rollback", "trends"),
                        onProd("submit", "../samples/flight-delays")))
                .allSatisfy(shell -> {
                    assertThat(shell.err()).contains("\"prod\" is read-only").doesNotContain("[y/N]");
                    assertThat(shell.status()).isOne();
                });
        assertThat(onProd("status", "trends").out()).contains("sql sink");
        assertThat(ui.takeRequests())
                .allMatch(request ->
                        request.method().equals("GET") && !request.path().contains("profiling"));
    }

    @Test
    void anAcknowledgedErrorIsHiddenUntilALaterOneComes() {
        assertThat(onProd("status", "trends").out()).contains("Exception");

        assertThat(onProd("acknowledge", "trends", "sink").status()).isEqualTo(2);
        assertThat(onProd("acknowledge", "trends").out()).matches("Errors acknowledged: [1-9]\\d*\\.\\R");
        assertThat(onProd("status", "trends").out()).doesNotContain("Exception");
        assertThat(user.isobar("status", "--ui", ui.address(), "trends").out()).doesNotContain("Exception");

        onProd("acknowledge", "trends", "--undo");
        assertThat(onProd("status", "trends").out()).contains("Exception");

        onProd("acknowledge", "trends");
        ui.edit(
                TOPOLOGY,
                page -> page.get("bolts").forEach(bolt -> {
                    if (bolt.path("boltId").asText().equals("sql sink")) {
                        ((ObjectNode) bolt)
                                .put("lastError", "java.lang.Error: new")
                                .put("errorTime", 2_000_000_000);
                    }
                }));
        assertThat(onProd("status", "trends").out()).contains("java.lang.Error: new");
    }

    @Test
    void acknowledgingACrashDoesNotMakeItsTopologyHealthy() {
        ui.edit(
                TOPOLOGY,
                page -> ((ObjectNode) page.get("bolts").get(0))
                        .put("lastError", "java.lang.RuntimeException: java.lang.RuntimeException: No currency")
                        .put("errorTime", 2_000_000_000));
        assertThat(onProd("status", "trends").out()).contains("A worker died");

        onProd("acknowledge", "trends");

        assertThat(onProd("status", "trends").out()).contains("A worker died");
    }

    @Test
    void theLogsOfNimbusAndASupervisorComeThroughTheLogViewer() {
        ui.logs(new ViewerFiles()
                .put("nimbus.log", "Leader <b>elected</b>\n")
                .put("supervisor.log", "Slot 6700 is empty\n"));

        assertThat(onProd("daemon-log", "nimbus").out()).isEqualToIgnoringNewLines("Leader <b>elected</b>");
        assertThat(onProd("daemon-log", "supervisor", "localhost").out())
                .isEqualToIgnoringNewLines("Slot 6700 is empty");
    }

    @ParameterizedTest
    @CsvSource({"2.6.4, GET", "2.8.6, GET", "2.8.7, POST", "3.1.0, POST"})
    void stormUiIsAskedToRestartAWorkerInTheWayOfItsVersion(String version, String method) throws Exception {
        String path = TOPOLOGY + "/profiling/restartworker/localhost:6701";
        ui.edit("/api/v1/cluster/summary", page -> page.put("stormVersion", version))
                .serve(path, 200, "{\"status\":\"ok\",\"id\":\"localhost:6701\"}");
        RestCluster cluster = RestCluster.at(ui.address());

        cluster.request(cluster.find("trends"), new WorkerSlot("localhost", 6701), WorkerRequest.RESTART);

        assertThat(ui.takeRequests())
                .filteredOn(request -> request.path().equals(path))
                .extracting(ReplayServer.Request::method)
                .containsExactly(method);
    }

    @Test
    void aRealWorkersThreadsAreDumpedAndItIsRestarted() throws Exception {
        Path project = Files.createDirectory(folder.resolve("numbers"));
        Files.writeString(project.resolve("in.csv"), "n\n1\n");
        Files.writeString(project.resolve("numbers.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  out: {type: log-sink, inputs: [{from: in}]}
                """);
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.digest(storm, folder, "ops", "pa55")) {
            ui.logs(new ViewerFiles().serving(storm.workerLogs()));
            user.isobar("cluster", "remove", "prod");
            user.isobar(
                    "cluster",
                    "add",
                    "prod",
                    "--nimbus",
                    nimbus.address(),
                    "--nimbus-user",
                    "ops",
                    "--map-host",
                    "127.0.0.1=" + ui.address());
            user.typing("pa55").isobar("cluster", "login", "prod");
            assertThat(onProd("submit", project).out()).contains("numbers-1-");
            TopologySummary topology = storm.cluster().find("numbers");
            PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(2));
            while (!storm.cluster().read(topology.id()).ended()) {
                assertThat(deadline.pause()).isTrue();
            }
            WorkerSlot worker =
                    storm.cluster().read(topology.id()).workers().get(0).worker();
            String launch =
                    storm.cluster().logs().launchId(topology.id(), worker).orElseThrow();

            CommandResult dump = onProd("worker", "threads", "numbers");
            assertThat(dump.out()).as(dump.err()).contains("Full thread dump", "out-executor", "at org.apache.storm.");
            assertThat(onProd("worker", "restart", "numbers", "1").err())
                    .contains("Name one of the workers", worker.toString());
            assertThat(onProd("worker", "restart", "numbers").err()).contains("Nothing was changed");
            assertThat(storm.cluster().logs().launchId(topology.id(), worker)).hasValue(launch);

            assertThat(onProd("worker", "restart", "numbers", worker, "--yes").out())
                    .startsWith("Restarted the worker " + worker);
            assertThat(storm.cluster().logs().launchId(topology.id(), worker).orElseThrow())
                    .isNotEqualTo(launch);
        }
    }
}
