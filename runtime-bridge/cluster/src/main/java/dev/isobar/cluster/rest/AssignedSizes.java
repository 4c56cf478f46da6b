package dev.isobar.cluster.rest;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Works out how many executors and tasks each component is assigned. Storm UI counts only the executors that have
 * reported, and gives the numbers of the submit while none has. Of the assignment it gives each worker's tasks by
 * component, and the topology's total of executors.
 */
final class AssignedSizes {
    private final Map<String, Integer> lastKnown = new HashMap<>();

    /** Takes the components as the topology's page lists them. */
    List<ComponentReading> of(List<ComponentReading> listed, List<WorkerReading> workers, TopologySummary summary) {
        if (workers.isEmpty()) {
            return listed;
        }
        Map<String, Integer> tasks = new HashMap<>();
        workers.forEach(worker -> worker.tasks().forEach((id, count) -> tasks.merge(id, count, Integer::sum)));
        Map<String, Integer> executors = new HashMap<>();
        for (ComponentReading row : listed) {
            int assigned = tasks.getOrDefault(row.id(), row.tasks());
            // Storm deals a component's tasks out evenly, so the executors that have reported are a fair sample.
            int scaled = (int) Math.round((double) row.executors() * assigned / Math.max(1, row.tasks()));
            if (hasReported(row, workers)) {
                lastKnown.put(row.id(), row.tasks() == assigned ? row.executors() : scaled);
            }
            executors.put(row.id(), lastKnown.getOrDefault(row.id(), scaled));
        }
        if (executors.keySet().equals(tasks.keySet())) {
            // Storm's own components have one task in each executor.
            int unexplained = summary.executors() - (summary.tasks() - sum(tasks)) - sum(executors);
            List<String> candidates = listed.stream()
                    .filter(row -> !hasReported(row, workers) || row.tasks() != tasks.getOrDefault(row.id(), 0))
                    .map(ComponentReading::id)
                    .filter(id -> {
                        int changed = executors.getOrDefault(id, 0) + unexplained;
                        return changed >= 1 && changed <= tasks.getOrDefault(id, 0);
                    })
                    .toList();
            if (candidates.size() == 1) {
                executors.merge(candidates.get(0), unexplained, Integer::sum);
            }
        }
        return listed.stream()
                .map(row ->
                        row.withSize(executors.getOrDefault(row.id(), 0), tasks.getOrDefault(row.id(), row.tasks())))
                .toList();
    }

    private static boolean hasReported(ComponentReading row, List<WorkerReading> workers) {
        return workers.stream()
                .anyMatch(
                        worker -> worker.uptime().isPresent() && worker.tasks().containsKey(row.id()));
    }

    private static int sum(Map<String, Integer> counts) {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }
}
