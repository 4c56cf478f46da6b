package dev.isobar.components.kafka;

import dev.isobar.api.Format;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.components.service.Receiver;
import java.util.List;

/**
 * Reads a topic, each partition as a split. The consumer group's offsets follow the checkpointed offsets, and are used only
 * if there is no checkpoint.
 *
 * @param fromBeginning where a group that has no offsets starts
 */
public record KafkaSource(KafkaTopic topic, String group, boolean fromBeginning, Format format) implements Source {
    @Override
    public List<String> fields() {
        return format.names();
    }

    @Override
    public Positions positions() {
        return Positions.SPLITS;
    }

    @Override
    public Records open(Task task, Start start) {
        return Receiver.start(new PartitionReader(this, task, start), task);
    }
}
