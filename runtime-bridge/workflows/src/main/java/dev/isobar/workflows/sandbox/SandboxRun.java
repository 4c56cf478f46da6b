package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.engine.host.DeadLetters;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A drawing that Isobar has submitted to the sandbox.
 *
 * @param drawing what it was built from
 * @param workerLogs the folder of its workers' logs, which outlasts it
 */
public record SandboxRun(
        Cluster cluster,
        TopologySummary topology,
        CheckedTopology drawing,
        Path workerLogs,
        Optional<DebugPort> debugPort) {

    public TargetCluster target() {
        return new TargetCluster(HistoryKey.SANDBOX, cluster);
    }

    /** The files in which its workers have kept rejected records. It reads the disk. */
    public List<Path> deadLetterFiles() throws IOException {
        return Folders.list(workerLogs).stream()
                .map(worker -> worker.resolve(DeadLetters.FILE_NAME))
                .filter(Files::exists)
                .sorted()
                .toList();
    }

    /** Whether it has finite sources, and all their records are acked and written. */
    public boolean isDone(TopologyReading reading) {
        List<String> finite = drawing.finiteSources();
        return !finite.isEmpty()
                && finite.stream()
                        .allMatch(id -> reading.component(id)
                                .filter(ComponentReading::ended)
                                .isPresent());
    }
}
