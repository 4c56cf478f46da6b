package dev.isobar.workflows.clusters;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.ForwardingCluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.profile.YamlFiles;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The errors that the user has dealt with. Storm keeps a component's errors for as long as the topology runs and cannot
 * clear them, so readings mark them. They are then not listed, and still count for the verdict. A later error
 * shows again.
 */
public record AcknowledgedErrors(Path file) {
    private static final int VERSION = 1;
    /** The oldest are dropped beyond this, which by then are of runs that are long gone. */
    private static final int MOST = 1_000;

    /**
     * @param run the topology's id
     * @param through the time of the newest acknowledged error, in seconds by the worker's clock
     */
    record Entry(String run, String component, long through) {}

    record Stored(int version, @Nullable List<Entry> acknowledged) {}

    /** The cluster, with the errors marked that are acknowledged at the time of each reading. */
    public Cluster markedIn(Cluster cluster) {
        return new Marking(cluster, this);
    }

    /** Acknowledges the errors in this reading, of one component or all. Returns how many those are. */
    public int acknowledge(TopologyReading reading, Optional<String> component) throws ClusterException {
        String run = reading.summary().id();
        List<Entry> entries = new ArrayList<>(load());
        int count = 0;
        for (ComponentReading read : reading.components()) {
            if (!read.errors().isEmpty() && component.orElse(read.id()).equals(read.id())) {
                entries.removeIf(
                        entry -> entry.run().equals(run) && entry.component().equals(read.id()));
                entries.add(new Entry(
                        run, read.id(), read.lastError().orElseThrow().time().getEpochSecond()));
                count += read.errors().size();
            }
        }
        save(entries.subList(Math.max(0, entries.size() - MOST), entries.size()));
        return count;
    }

    /** Shows the errors of one component, or all, again. */
    public void undo(String run, Optional<String> component) throws ClusterException {
        save(load().stream()
                .filter(entry -> !(entry.run().equals(run)
                        && component.orElse(entry.component()).equals(entry.component())))
                .toList());
    }

    private TopologyReading marked(TopologyReading reading) {
        if (reading.components().stream()
                .allMatch(component -> component.errors().isEmpty())) {
            return reading;
        }
        List<Entry> entries;
        try {
            entries = load().stream()
                    .filter(entry -> entry.run().equals(reading.summary().id()))
                    .toList();
        } catch (ClusterException damaged) {
            // Showing too many errors is safe, and the next acknowledgement names the damage.
            return reading;
        }
        return reading.withComponents(reading.components().stream()
                .map(component -> entries.stream()
                        .filter(entry -> entry.component().equals(component.id()))
                        .findFirst()
                        .map(entry -> component.withErrorsAcknowledgedThrough(Instant.ofEpochSecond(entry.through())))
                        .orElse(component))
                .toList());
    }

    private List<Entry> load() throws ClusterException {
        if (!Files.exists(file)) {
            return List.of();
        }
        YamlFiles.checkVersion(file, VERSION, "a list of acknowledged errors", "the list");
        return Objects.requireNonNullElse(YamlFiles.read(file, Stored.class).acknowledged(), List.of());
    }

    private void save(List<Entry> entries) throws ClusterException {
        YamlFiles.save(file, new Stored(VERSION, entries));
    }

    private record Marking(Cluster delegate, AcknowledgedErrors errors) implements ForwardingCluster {
        @Override
        public TopologyReading read(String topologyId, TimeWindow window) throws ClusterException {
            return errors.marked(delegate.read(topologyId, window));
        }
    }
}
