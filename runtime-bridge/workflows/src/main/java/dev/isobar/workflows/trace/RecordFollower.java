package dev.isobar.workflows.trace;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.probe.TupleFilter;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.probe.WorkerQuestions;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.TraceReport;
import dev.isobar.workflows.interaction.WorkflowException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Follows a record through a running topology. Every method blocks.
 *
 * @param patience how long to wait for a worker
 */
public record RecordFollower(Duration patience) {
    public Story follow(Cluster cluster, String topologyId, Lead lead) throws ClusterException, InterruptedException {
        TopologyReading reading = cluster.read(topologyId);
        List<WorkerSlot> workers =
                reading.workers().stream().map(WorkerReading::worker).toList();
        OptionalLong id = idOf(lead);
        Optional<String> obstacle = obstacle(cluster, reading);
        if (id.isEmpty() || obstacle.isPresent()) {
            return StoryAssembly.of(
                    lead, List.of(), reading.wires(), obstacle.stream().toList());
        }
        WorkerQuestions questions = new WorkerQuestions(cluster, topologyId, patience);
        Map<WorkerSlot, TraceReport> reports = questions.trace(workers, id.getAsLong());
        // Only the worker that rejected a tuple knows which record it was of.
        Optional<TraceReport> ofLetter = reports.values().stream()
                .filter(report -> report.trace() != id.getAsLong())
                .findFirst();
        if (ofLetter.isPresent() && workers.size() > 1) {
            reports = questions.trace(workers, ofLetter.get().trace());
        }
        return StoryAssembly.of(lead, reports.values(), reading.wires(), notes(workers, reports));
    }

    /** Taps a wire until a tuple of a sampled record is found that {@code wanted} matches. */
    public Optional<Lead> catchOne(
            Cluster cluster, String topologyId, StreamId from, String to, TupleFilter wanted, Duration limit)
            throws ClusterException, InterruptedException, WorkflowException {
        cluster.checkWritable();
        TopologyReading reading = cluster.read(topologyId);
        if (!reading.config().hasProbe()) {
            throw new WorkflowException(noProbe(reading));
        }
        if (reading.wires().stream()
                .noneMatch(wire -> wire.from().equals(from) && wire.to().equals(to))) {
            throw new WorkflowException("\"%s\" has no wire from the stream %s of %s to %s."
                    .formatted(reading.summary().name(), from.stream(), from.component(), to));
        }
        List<WorkerSlot> workers = reading.workers().stream()
                .filter(worker -> worker.tasks().containsKey(to))
                .map(WorkerReading::worker)
                .toList();
        WireTap tap = new WireTap(cluster, topologyId, from, to, InstantSource.system());
        try {
            Optional<Lead> found = Optional.empty();
            for (PollingDeadline deadline = new PollingDeadline(limit); found.isEmpty() && deadline.pause(); ) {
                found = tap.read(workers, wanted).stream()
                        .filter(tuple -> tuple.trace().isPresent() && wanted.matches(tuple))
                        .findFirst()
                        .map(tuple -> new Lead.Tapped(from, to, tuple));
            }
            return found;
        } finally {
            tap.stop();
        }
    }

    static String noProbe(TopologyReading reading) {
        return "\"" + reading.summary().name() + "\" runs without the probe, so its workers cannot be asked.";
    }

    private static OptionalLong idOf(Lead lead) {
        if (lead instanceof Lead.Tapped tapped) {
            return tapped.tuple().trace();
        }
        return lead instanceof Lead.Rejected letter ? letter.id() : OptionalLong.of(((Lead.Result) lead).trace());
    }

    /** What was picked is shown even where the workers cannot be asked for more. */
    private static Optional<String> obstacle(Cluster cluster, TopologyReading reading) {
        try {
            cluster.checkWritable();
        } catch (ClusterException readOnly) {
            return Optional.of(readOnly.getMessage() + " Asking the workers would change a log level.");
        }
        return reading.config().hasProbe() ? Optional.empty() : Optional.of(noProbe(reading));
    }

    private static List<String> notes(List<WorkerSlot> workers, Map<WorkerSlot, TraceReport> reports) {
        List<String> notes = new ArrayList<>();
        if (reports.size() < workers.size()) {
            notes.add("No answer came from "
                    + workers.stream()
                            .filter(worker -> !reports.containsKey(worker))
                            .map(WorkerSlot::toString)
                            .collect(joining(", "))
                    + ".");
        }
        long machines = reports.entrySet().stream()
                .filter(report -> !report.getValue().visits().isEmpty())
                .map(report -> report.getKey().host())
                .distinct()
                .count();
        if (machines > 1) {
            notes.add("The times of arrival are from the clocks of " + machines + " machines, which may differ.");
        }
        return notes;
    }
}
