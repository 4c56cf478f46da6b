package dev.isobar.components.kafka;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/**
 * Keeps partitions with a backlog at about the same time, because a window holds its state until all partitions have passed
 * it. The partitions with the oldest messages are read first. A message's timestamp need not be its event time, so no
 * partition is paused for long.
 */
final class PartitionBalancer {
    /** A paused partition is resumed after this many records, times the number of partitions with a backlog. */
    static final int MAX_RECORDS_WHILE_PAUSED = 2_000;

    private static final long TOLERANCE_MILLIS = 1_000;

    private PartitionBalancer() {}

    /** The partitions to pause, given that the task has read {@code read} records in all. */
    static Set<TopicPartition> waiting(Collection<Partition> partitions, long read) {
        List<Partition> behind =
                partitions.stream().filter(partition -> partition.behind).toList();
        long oldest = behind.stream()
                .mapToLong(partition -> partition.lastTimestamp)
                .min()
                .orElse(0);
        Predicate<Partition> overdue =
                partition -> read - partition.lastTurn >= (long) MAX_RECORDS_WHILE_PAUSED * behind.size();
        Predicate<Partition> goesOn = behind.stream().anyMatch(overdue)
                ? overdue
                : partition -> partition.lastTimestamp <= oldest + TOLERANCE_MILLIS;
        return behind.stream()
                .filter(goesOn.negate())
                .map(partition -> partition.id)
                .collect(Collectors.toSet());
    }
}
