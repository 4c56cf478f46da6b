package dev.isobar.app.run;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.components.host.DeadLetters;
import dev.isobar.model.check.CheckedTopology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A topology that Isobar has submitted.
 *
 * @param drawing what it was built from
 * @param workerLogs the folder of its workers' logs, which outlasts it
 */
public record Run(Cluster cluster, TopologySummary topology, CheckedTopology drawing, Path workerLogs) {

    /** The files in which its workers have kept rejected records. It reads the disk. */
    public List<Path> deadLetterFiles() throws IOException {
        if (!Files.isDirectory(workerLogs)) {
            return List.of();
        }
        try (Stream<Path> workers = Files.list(workerLogs)) {
            return workers.map(worker -> worker.resolve(DeadLetters.FILE_NAME))
                    .filter(Files::exists)
                    .sorted()
                    .toList();
        }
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
