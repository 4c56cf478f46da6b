package dev.isobar.components.kafka;

import dev.isobar.api.Source;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/**
 * Decides where to start reading each partition. A partition that was added later is read from its beginning, even if the
 * source starts at the end. A missing offset does not prove that a partition is new, because its task may just be the last
 * to start. So the initial number of partitions is saved, both in the cursor and in the consumer group's metadata.
 *
 * @param knownToState the number of partitions when the state was first saved
 * @param knownToGroup the number of partitions when the group first committed
 */
record FirstOffsets(
        Uuid topic,
        Source.Start start,
        Map<TopicPartition, OffsetAndMetadata> group,
        boolean fromBeginning,
        int knownToState,
        int knownToGroup) {
    private static final String COUNT = "partitions at the start: ";

    /** @param replaced whether the topic was recreated while it was being read */
    static FirstOffsets of(
            Uuid topic,
            List<TopicPartition> partitions,
            Source.Start start,
            Map<TopicPartition, OffsetAndMetadata> group,
            boolean fromBeginning,
            boolean replaced) {
        List<String> cursors = partitions.stream()
                .map(partition -> start.offsets().get(Partition.splitName(partition, topic)))
                .filter(Objects::nonNull)
                .map(Source.Offset::cursor)
                .toList();
        List<String> metadata = group.values().stream()
                .filter(Objects::nonNull)
                .map(OffsetAndMetadata::metadata)
                .toList();
        boolean clean = start.offsets().isEmpty() && !start.reread();
        int knownToState = replaced ? 0 : count(cursors).orElse(clean ? partitions.size() : 0);
        int knownToGroup = replaced ? 0 : count(metadata).orElse(metadata.isEmpty() ? partitions.size() : 0);
        return new FirstOffsets(topic, start, group, fromBeginning, knownToState, knownToGroup);
    }

    private static Optional<Integer> count(List<String> texts) {
        return texts.stream()
                .filter(text -> text.matches(COUNT + "\\d{1,9}"))
                .map(text -> Integer.valueOf(text.substring(COUNT.length())))
                .min(Integer::compare);
    }

    String cursor() {
        return COUNT + knownToState;
    }

    String metadata() {
        return COUNT + knownToGroup;
    }

    boolean isSaved(TopicPartition partition) {
        return start.offsets().containsKey(Partition.splitName(partition, topic));
    }

    long in(TopicPartition partition, long beginning, long end) {
        Source.Offset saved = start.offsets().get(Partition.splitName(partition, topic));
        if (saved != null) {
            return saved.position();
        }
        if (start.reread() || partition.partition() >= knownToState) {
            return beginning;
        }
        OffsetAndMetadata committed = group.get(partition);
        if (committed != null) {
            return committed.offset() <= end ? committed.offset() : beginning;
        }
        return fromBeginning || partition.partition() >= knownToGroup ? beginning : end;
    }
}
