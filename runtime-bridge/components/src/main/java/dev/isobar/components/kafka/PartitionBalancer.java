package dev.isobar.components.kafka;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/**
 * Keeps partitions with a backlog level, since a window holds its state until all have passed it. Those whose messages are
 * oldest go first. A message's timestamp need not be its event time, though, so none is passed over for long.
 */
final class PartitionBalancer {
    /** For each partition with a backlog, how many records may be read before one that waits has its turn. */
    static final int PATIENCE = 2_000;

    private static final long LEVEL_MILLIS = 1_000;

    private PartitionBalancer() {}

    /** The partitions to pause, once the task has read so many records in all. */
    static Set<TopicPartition> waiting(Collection<Partition> partitions, long read) {
        List<Partition> behind =
                partitions.stream().filter(partition -> partition.behind).toList();
        long oldest = behind.stream()
                .mapToLong(partition -> partition.lastTimestamp)
                .min()
                .orElse(0);
        Predicate<Partition> overdue = partition -> read - partition.lastTurn >= (long) PATIENCE * behind.size();
        Predicate<Partition> goesOn = behind.stream().anyMatch(overdue)
                ? overdue
                : partition -> partition.lastTimestamp <= oldest + LEVEL_MILLIS;
        return behind.stream()
                .filter(goesOn.negate())
                .map(partition -> partition.id)
                .collect(Collectors.toSet());
    }
}
