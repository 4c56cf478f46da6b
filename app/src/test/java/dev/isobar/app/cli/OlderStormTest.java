package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.replay.ViewerFiles;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.StormLibraries;
import dev.isobar.sandbox.daemon.SandboxTimings;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sample's life on the real daemons and workers of older Storms. Only the log viewer is a stand-in. */
class OlderStormTest {
    private static final Path SAMPLE = Path.of("..", "samples", "flight-delays");
    private static final String NAME = "flight-delays";

    /** A branch that never ends, so that there is something to tap, and a second worker to send it to. */
    private static final String MORE = """
            config: {topology.workers: 2}
            components:
              ticks: {type: generator, properties: {rate: 20, fields: [{name: n, values: 7..7}]}}
              shown: {type: log-sink, inputs: [{from: ticks}]}
            """;

    @TempDir
    Path folder;

    private CommandResult.User user;

    @Test
    void submitsRedeploysProbesTapsAndKillsOnStorm26() throws Exception {
        runOn("2.6.4");
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"2.4.0", "2.7.1"})
    void doesTheSameOn(String version) throws Exception {
        runOn(version);
    }

    private void runOn(String version) throws Exception {
        Path project = Files.createDirectory(folder.resolve(NAME));
        Files.copy(SAMPLE.resolve("flights.csv"), project.resolve("flights.csv"));
        Path drawing = Files.copy(SAMPLE.resolve(NAME + ".topology.yaml"), project.resolve(NAME + ".topology.yaml"));
        Path output = folder.resolve("late.jsonl");
        user = new CommandResult.User(new Home(folder.resolve("home")));
        StormLibraries libraries = new StormRelease(version).installIn(folder.resolve("storm"));

        try (Sandbox storm = Sandbox.start(folder.resolve("sandbox"), SandboxTimings.QUICK, libraries);
                FrontDoor nimbus = FrontDoor.plain(storm);
                ReplayServer viewer = ReplayServer.start().logs(new ViewerFiles().serving(storm.workerLogs()))) {
            user.isobar(
                    "cluster",
                    "add",
                    "old",
                    "--nimbus",
                    nimbus.address(),
                    "--map-host",
                    "127.0.0.1=" + viewer.address());
            assertThat(user.isobar("cluster", "test", "old").out()).contains("Storm " + version, "need Java 17");

            assertThat(succeed("submit", project, "--set", "output=" + output).err())
                    .contains("Isobar assumes 17");
            Await.until("the counts", () -> total(lateByAirport(output)), late -> late == 4_349);
            Await.until(
                    "the probe's counts",
                    () -> succeed("status", NAME, "--json"),
                    status -> isProbed(status, "count", 4_349));

            Files.writeString(drawing, Files.readString(drawing).replace("components:\n", MORE));
            assertThat(succeed(
                                    "submit",
                                    project,
                                    "--set",
                                    "output=" + output,
                                    "--replace",
                                    "--wait",
                                    "0s",
                                    "--prove",
                                    "1s")
                            .out())
                    .contains(NAME + "-2-");
            assertThat(tap(storm.cluster()).values())
                    .extracting(TappedTuple.Value::text)
                    .contains("7");
            Await.until(
                    "the sink's entries",
                    () -> succeed("logs", NAME, "--search", "\"n\"").out(),
                    entries -> entries.contains("{\"n\":7}"));

            // The first run had read all its input, so the second starts clean.
            Await.until(
                    "the counts again",
                    () -> succeed("status", NAME, "--json"),
                    status -> isProbed(status, "count", 4_349));
            Await.until("the file again", () -> total(lateByAirport(output)), late -> late == 4_349);

            succeed("kill", NAME, "--wait", "0s", "--yes");
            storm.cluster().awaitNameFree(NAME, Duration.ofMinutes(1));
            assertThat(lateByAirport(output)).hasSize(173).containsEntry("LAX", 202L);
        }
    }

    private CommandResult succeed(Object... args) {
        CommandResult result = user.isobar(
                Stream.concat(Stream.of(args), Stream.of("--cluster", "old")).toArray());
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result;
    }

    private static boolean isProbed(CommandResult status, String component, long executed) {
        try {
            return status.json().get("probe").asBoolean()
                    && status.component(component).path("executed").asLong() == executed;
        } catch (IOException e) {
            throw new AssertionError(status.out(), e);
        }
    }

    private static TappedTuple tap(Cluster cluster) throws Exception {
        String id = cluster.find(NAME).id();
        List<WorkerSlot> workers = Await.until(
                "two workers",
                () -> cluster.read(id).workers().stream()
                        .map(WorkerReading::worker)
                        .toList(),
                slots -> slots.size() == 2);
        WireTap tap = new WireTap(cluster, id, new StreamId("ticks", "default"), "shown", InstantSource.system());
        return Await.until("a tapped tuple", () -> tap.read(workers), tuples -> !tuples.isEmpty())
                .get(0);
    }

    /** The last count of each airport, in the lines that are whole. */
    private static Map<String, Long> lateByAirport(Path output) throws IOException {
        String text = Files.exists(output) ? Files.readString(output) : "";
        ObjectMapper json = new ObjectMapper();
        Map<String, Long> late = new HashMap<>();
        for (String line : text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
            JsonNode row = json.readTree(line);
            late.put(row.get("origin").asText(), row.get("count").asLong());
        }
        return late;
    }

    private static long total(Map<String, Long> late) {
        return late.values().stream().mapToLong(Long::longValue).sum();
    }
}
