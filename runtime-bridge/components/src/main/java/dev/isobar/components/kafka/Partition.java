package dev.isobar.components.kafka;

import dev.isobar.api.Source;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** How far a task has got in one of its partitions. */
final class Partition {
    final TopicPartition id;
    final String split;

    /** The name that a record's origin has. */
    final String name;

    /** The offset after all that was handed over. */
    long next;

    /** What the group's offset is to be. */
    long committed;

    /** The high watermark at the last review. Unlike the consumer's lag, it counts what an open transaction holds up. */
    long end;

    /** Whether the consumer has seen records that it has not yet handed over. */
    boolean behind;

    boolean caughtUp;
    long lastTimestamp = Long.MIN_VALUE;

    /** How many records the task had read in all when this partition last gave one. */
    long lastTurn;

    Partition(TopicPartition id, Uuid topic, long first) {
        this.id = id;
        this.split = splitName(id, topic);
        this.name = id.toString();
        this.next = first;
        this.committed = first;
    }

    /** A topic that is deleted and made again uses the same offsets for other records, but has another id. */
    static String splitName(TopicPartition partition, Uuid topic) {
        return partition + "@" + topic.toString().substring(0, 8);
    }

    Source.Split asSplit(String cursor) {
        return new Source.Split(split, new Source.Offset(next, cursor), caughtUp);
    }
}
