package dev.isobar.sandbox.live;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.logs.LogFilter;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.submit.UploadProgress;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.sandbox.testing.TopologyJar;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.TSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A sandbox for the tests of one class, emptied after each. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OnASandbox {
    static final UploadProgress QUIETLY = (bytes, total) -> {};

    Path folder;
    Sandbox sandbox;
    Cluster cluster;
    Path jar;

    @BeforeAll
    void startSandbox(@TempDir Path temporary) throws Exception {
        folder = temporary;
        sandbox = Sandbox.start(folder);
        cluster = sandbox.cluster();
        jar = TopologyJar.pack(folder, Topologies.class);
    }

    @AfterEach
    void killTopologies() throws Exception {
        for (TopologySummary topology : cluster.topologies()) {
            cluster.kill(topology, Duration.ZERO);
            cluster.awaitNameFree(topology.name(), Duration.ofMinutes(1));
        }
    }

    @AfterAll
    void closeSandbox() {
        sandbox.close();
    }

    Submission submission(String name, StormTopology topology, String configJson) throws TException {
        return new Submission(name, jar, new TSerializer().serialize(topology), configJson, Map.of("key", "hunter2"));
    }

    void awaitLogged(TopologySummary topology, String text) throws Exception {
        Await.until(
                "a log entry with " + text,
                () -> !cluster.logs()
                        .search(topology.id(), LogFilter.containing(text), 1)
                        .entries()
                        .isEmpty());
    }
}
