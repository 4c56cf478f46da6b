package dev.isobar.components.kafka;

import dev.isobar.api.Source;
import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * Decides where to start reading each partition. A partition that was added later is read from its beginning, even if the
 * source starts at the end. A missing offset does not prove that a partition is new, because its task may just be the last
 * to start. So the initial number of partitions is saved, both in the cursor and in the consumer group's metadata.
 *
 * <p>A stated time or offset is saved in that metadata too. The group's offsets count only if they were reached from the same
 * one, since otherwise changing it would have no effect.
 *
 * @param knownToState the number of partitions when the state was first saved
 * @param knownToGroup the number of partitions when the group first committed
 */
record FirstOffsets(
        Uuid topic,
        Source.Start start,
        Map<TopicPartition, OffsetAndMetadata> group,
        StartPosition position,
        int knownToState,
        int knownToGroup) {
    private static final String COUNT = "partitions at the start: ";
    private static final Pattern COUNTED = Pattern.compile(COUNT + "(\\d{1,9})(?:, .*)?");

    /** @param atTime the first offset at or after the stated time, or -1 if there is none */
    record Range(long beginning, long end, long atTime) {}

    /** @param replaced whether the topic was recreated while it was being read */
    static FirstOffsets of(
            Uuid topic,
            List<TopicPartition> partitions,
            Source.Start start,
            Map<TopicPartition, OffsetAndMetadata> committed,
            StartPosition position,
            boolean replaced) {
        Map<TopicPartition, OffsetAndMetadata> group = new HashMap<>(committed);
        group.values().removeIf(offset -> offset == null || !offset.metadata().endsWith(label(position)));
        List<String> cursors = partitions.stream()
                .map(partition -> start.offsets().get(Partition.splitName(partition, topic)))
                .filter(Objects::nonNull)
                .map(Source.Offset::cursor)
                .toList();
        List<String> metadata =
                group.values().stream().map(OffsetAndMetadata::metadata).toList();
        boolean clean = start.offsets().isEmpty() && !start.reread();
        int knownToState = replaced ? 0 : count(cursors).orElse(clean ? partitions.size() : 0);
        int knownToGroup = replaced ? 0 : count(metadata).orElse(metadata.isEmpty() ? partitions.size() : 0);
        return new FirstOffsets(topic, start, group, position, knownToState, knownToGroup);
    }

    private static Optional<Integer> count(List<String> texts) {
        return texts.stream()
                .map(COUNTED::matcher)
                .filter(Matcher::matches)
                .map(text -> Integer.valueOf(text.group(1)))
                .min(Integer::compare);
    }

    String cursor() {
        return COUNT + knownToState;
    }

    String metadata() {
        return COUNT + knownToGroup + label(position);
    }

    /** A list of offsets goes as its hash, since a broker limits the size of the metadata. */
    private static String label(StartPosition position) {
        if (position instanceof StartPosition.Offsets offsets) {
            return ", from the offsets " + Commits.hash(offsets.text());
        }
        return position instanceof StartPosition.Time time ? ", from " + time.first() : "";
    }

    boolean isSaved(TopicPartition partition) {
        return start.offsets().containsKey(Partition.splitName(partition, topic));
    }

    long in(TopicPartition partition, Range range) throws IOException {
        Source.Offset saved = start.offsets().get(Partition.splitName(partition, topic));
        if (saved != null) {
            return saved.position();
        }
        boolean known = !start.reread() && partition.partition() < knownToState;
        OffsetAndMetadata committed = group.get(partition);
        if (known && committed != null) {
            return committed.offset() <= range.end() ? committed.offset() : range.beginning();
        }
        boolean added = partition.partition() >= knownToGroup
                || (!start.offsets().isEmpty() && partition.partition() >= knownToState);
        if (added) {
            return range.beginning();
        } else if (position instanceof StartPosition.Time) {
            return range.atTime() < 0 ? range.end() : range.atTime();
        } else if (position instanceof StartPosition.Offsets offsets) {
            long offset = offsets.in(partition.partition()).orElse(range.beginning());
            if (offset > range.end()) {
                throw new IOException("The source is to start at offset " + offset + " of " + partition
                        + ", which ends at " + range.end());
            }
            return offset;
        }
        return known && position == StartPosition.Edge.END ? range.end() : range.beginning();
    }
}
