package dev.isobar.cluster.reading;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * How far a Kafka spout is behind.
 *
 * @param problem why Storm UI could not tell, in its own words
 */
public record SpoutLag(String spout, List<Partition> partitions, Optional<String> problem) {

    /** One partition; {@code lag} is in records. */
    public record Partition(String topic, int partition, long committedOffset, long headOffset, long lag) {}

    /** The records behind, over all partitions. */
    public OptionalLong total() {
        return partitions.stream().mapToLong(Partition::lag).reduce(Long::sum);
    }
}
