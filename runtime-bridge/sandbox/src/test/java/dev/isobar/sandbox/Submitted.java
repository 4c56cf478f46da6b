package dev.isobar.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.sandbox.testing.Await;
import dev.isobar.sandbox.testing.TopologyJar;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;

/** A topology of {@link Parts} in a sandbox, seen through Storm's own client. */
record Submitted(Sandbox sandbox, String name, String id) {
    private static final String ALL_TIME = ":all-time";

    interface Call<T> {
        T on(Nimbus.Iface nimbus) throws TException;
    }

    static <T> T ask(Sandbox sandbox, Call<T> call) throws TException {
        try (NimbusClient client =
                NimbusClient.Builder.withConf(sandbox.clientConfig()).build()) {
            return call.on(client.getClient());
        }
    }

    static Submitted to(Sandbox sandbox, String name, Map<String, Object> config, StormTopology topology)
            throws IOException, TException {
        Path file = TopologyJar.pack(sandbox.workerLogs().getParent(), Parts.class);
        byte[] jar = Files.readAllBytes(file);
        Files.delete(file);
        return ask(sandbox, nimbus -> {
            String location = nimbus.beginFileUpload();
            nimbus.uploadChunk(location, ByteBuffer.wrap(jar));
            nimbus.finishFileUpload(location);
            nimbus.submitTopology(name, location, JSONValue.toJSONString(config), topology);
            return new Submitted(
                    sandbox, name, nimbus.getTopologySummaryByName(name).get_id());
        });
    }

    List<ExecutorSummary> executors() throws TException {
        return ask(sandbox, nimbus -> nimbus.getTopologyInfo(id).get_executors());
    }

    List<Integer> ports() throws TException {
        return executors().stream().map(ExecutorSummary::get_port).distinct().toList();
    }

    long emitted() throws TException {
        return total("numbers", ExecutorStats::get_emitted, "default");
    }

    long acked() throws TException {
        return total("numbers", stats -> stats.get_specific().get_spout().get_acked(), "default");
    }

    long executed() throws TException {
        return total(
                "sink",
                stats -> stats.get_specific().get_bolt().get_executed(),
                new GlobalStreamId("numbers", "default"));
    }

    void awaitAcked(long count) throws Exception {
        Await.until(count + " acks in " + id, this::acked, acked -> acked == count);
    }

    /** The logs of all its workers, one after another. */
    String logs() throws IOException {
        Path folder = sandbox.workerLogs().resolve(id);
        StringBuilder text = new StringBuilder();
        if (Files.exists(folder)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path log :
                        files.filter(file -> file.endsWith("worker.log")).toList()) {
                    text.append(new String(Files.readAllBytes(log), UTF_8));
                }
            }
        }
        return text.toString();
    }

    /** Kills it, and waits for its name to be free. */
    void kill() throws Exception {
        KillOptions now = new KillOptions();
        now.set_wait_secs(0);
        ask(sandbox, nimbus -> {
            nimbus.killTopologyWithOpts(name, now);
            return null;
        });
        Await.until("the name " + name, () -> ask(sandbox, nimbus -> nimbus.isTopologyNameAllowed(name)));
    }

    private <K> long total(String component, Function<ExecutorStats, Map<String, Map<K, Long>>> counts, K stream)
            throws TException {
        return executors().stream()
                .filter(executor -> executor.get_component_id().equals(component) && executor.is_set_stats())
                .map(executor -> counts.apply(executor.get_stats()).getOrDefault(ALL_TIME, Map.of()))
                .mapToLong(byStream -> byStream.getOrDefault(stream, 0L))
                .sum();
    }
}
