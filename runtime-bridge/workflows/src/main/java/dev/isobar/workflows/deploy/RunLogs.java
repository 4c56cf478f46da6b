package dev.isobar.workflows.deploy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.WorkflowException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds the runs of a topology whose logs a cluster still has. Nimbus forgets a killed run, but log viewers do not. Every method blocks. */
public record RunLogs(History history) {
    /** Nimbus makes an id of the name, a count of its submits, and the time in seconds. */
    private static final Pattern ID = Pattern.compile("(.+)-(\\d{1,15})-(\\d{9,11})");

    private static final int MOST_EVENTS = 5_000;

    /**
     * One submit of a topology.
     *
     * @param failure why its deploy failed, if that is in this computer's history
     */
    public record Run(String id, Instant submitted, Optional<String> failure) {}

    /**
     * The run with this id, or the newest run of this name. With {@code previous}, the run before that one.
     *
     * @throws WorkflowException if the cluster has no logs of such a run
     */
    public Run choose(TargetCluster target, String nameOrId, boolean previous)
            throws ClusterException, WorkflowException {
        Optional<TopologySummary> running = target.find(nameOrId);
        Matcher id = ID.matcher(running.map(TopologySummary::id).orElse(nameOrId));
        List<Run> runs = withLogs(target, id.matches() ? id.group() : nameOrId);
        int chosen = id.matches() ? runs.stream().map(Run::id).toList().indexOf(id.group()) : 0;
        // A run that has only just been submitted has no logs, and so every listed run is before it.
        int index = previous && (chosen >= 0 || running.isPresent()) ? chosen + 1 : chosen;
        if (index < 0 || index >= runs.size()) {
            throw new WorkflowException(
                    "%s has no logs of %s\"%s\".".formatted(target.place(), previous ? "a run before " : "", nameOrId));
        }
        return runs.get(index);
    }

    /** The runs of this name, or of the name in this id: the newest first, whoever submitted them. */
    public List<Run> withLogs(TargetCluster target, String nameOrId) throws ClusterException {
        Matcher id = ID.matcher(nameOrId);
        String name = id.matches() ? id.group(1) : nameOrId;
        Map<String, String> failures = history.events(target.historyKey(name), Instant.EPOCH, MOST_EVENTS).stream()
                .filter(event -> event.kind() == HistoryEvent.Kind.DEPLOY_FAILED)
                .collect(Collectors.toMap(HistoryEvent::run, HistoryEvent::detail, (first, later) -> first));
        return target.cluster().logs().topologyIds().stream()
                .map(ID::matcher)
                .filter(parts -> parts.matches() && parts.group(1).equals(name))
                .sorted(Comparator.<Matcher>comparingLong(parts -> Long.parseLong(parts.group(3)))
                        .thenComparingLong(parts -> Long.parseLong(parts.group(2)))
                        .reversed())
                .map(parts -> new Run(
                        parts.group(),
                        Instant.ofEpochSecond(Long.parseLong(parts.group(3))),
                        Optional.ofNullable(failures.get(parts.group()))))
                .toList();
    }
}
