package dev.isobar.components.kafka;

import dev.isobar.api.Source;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/** A task's progress in one of its partitions. */
final class Partition {
    final TopicPartition id;
    final String split;

    /** The name that a record's origin has. */
    final String name;

    /** The offset after the last record that was handed to the spout. */
    long next;

    /** The offset to commit to the consumer group. */
    long committed;

    /**
     * The high watermark at the last metadata refresh. Unlike the consumer's lag, it includes records behind an open
     * transaction.
     */
    long end;

    /** Whether the consumer knows of records that it has not returned yet. */
    boolean behind;

    boolean caughtUp;
    long lastTimestamp = Long.MIN_VALUE;

    /** The task's total count of records when this partition last delivered one. */
    long lastTurn;

    Partition(TopicPartition id, Uuid topic, long first) {
        this.id = id;
        this.split = splitName(id, topic);
        this.name = id.toString();
        this.next = first;
        this.committed = first;
    }

    /** Includes the topic's id, because a recreated topic reuses the same offsets for other records. */
    static String splitName(TopicPartition partition, Uuid topic) {
        return partition + "@" + topic.toString().substring(0, 8);
    }

    Source.Split asSplit(String cursor) {
        return new Source.Split(split, new Source.Offset(next, cursor), caughtUp);
    }
}
