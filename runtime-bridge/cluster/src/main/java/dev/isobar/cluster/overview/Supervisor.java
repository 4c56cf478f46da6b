package dev.isobar.cluster.overview;

import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One supervisor, with its slots and resources.
 *
 * @param capacity the resources that the supervisor advertises
 * @param booked what the scheduler has set aside; nothing, unless it is the resource-aware one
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
        Resources booked,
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

    /** The capacity less what is booked. Absent where workers run under a scheduler that books nothing. */
    public Optional<Resources> free() {
        return usedSlots > 0 && booked.memoryMb() == 0
                ? Optional.empty()
                : Optional.of(new Resources(
                        capacity.memoryMb() - booked.memoryMb(), capacity.cpuPercent() - booked.cpuPercent()));
    }
}
