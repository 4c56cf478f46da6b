package dev.isobar.cluster.overview;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One supervisor, with its slots and resources.
 *
 * @param capacity the resources that the supervisor advertises
 * @param workers by port
 */
public record Supervisor(
        String id,
        String host,
        String version,
        Duration uptime,
        int slots,
        int usedSlots,
        Resources capacity,
        List<Slot> workers) {

    /** A slot with a worker in it, and what Nimbus has set aside for that worker. */
    public record Slot(
            int port,
            String topologyId,
            String topologyName,
            int executors,
            Optional<Duration> uptime,
            Resources assigned) {}

    /** Memory, and CPU in Storm's unit, in which one core is 100. */
    public record Resources(double memoryMb, double cpuPercent) {}

    public Supervisor {
        workers = workers.stream().sorted(Comparator.comparingInt(Slot::port)).toList();
        // A supervisor reports a slot as used only some seconds after Nimbus has assigned it.
        usedSlots = Math.max(usedSlots, workers.size());
    }

    public int freeSlots() {
        return Math.max(0, slots - usedSlots);
    }

    /**
     * The capacity less what its workers are assigned, which Storm's default scheduler lets fall below 0. Absent if not
     * every worker is listed. Storm's own figure is no use: under that scheduler it always says that all is free.
     */
    public Optional<Resources> free() {
        if (workers.size() < usedSlots) {
            return Optional.empty();
        }
        List<Resources> assigned = workers.stream().map(Slot::assigned).toList();
        double memoryMb = assigned.stream().mapToDouble(Resources::memoryMb).sum();
        double cpuPercent = assigned.stream().mapToDouble(Resources::cpuPercent).sum();
        return Optional.of(new Resources(capacity.memoryMb() - memoryMb, capacity.cpuPercent() - cpuPercent));
    }
}
