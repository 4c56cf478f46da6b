package dev.isobar.components.kafka;

import dev.isobar.api.Format;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.api.ValueText;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.service.MessageDecoder;
import dev.isobar.components.service.Receiver;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads a topic, each partition as a split. The consumer group's offsets follow the checkpointed offsets, and are used only
 * if there is no checkpoint.
 */
public record KafkaSource(KafkaTopic topic, String group, StartPosition start, Format format, MessageMetadata metadata)
        implements Source {
    public KafkaSource(KafkaTopic topic, String group, StartPosition start, Format format) {
        this(topic, group, start, format, new MessageMetadata());
    }

    @Override
    public List<String> fields() {
        return Stream.concat(format.names().stream(), metadata.names().stream()).toList();
    }

    @Override
    public Positions positions() {
        return Positions.SPLITS;
    }

    @Override
    public Map<String, String> spoutConfig() {
        return topic.stormUiLagConfig(group);
    }

    @Override
    public Records open(Task task, Start saved) {
        return Receiver.start(new PartitionReader(this, task, saved), task);
    }

    @Override
    public List<Item> decodeAgain(Task task, List<Bad> records) throws IOException {
        if (!metadata.names().isEmpty()) {
            throw new IOException("a letter has only a message's value, and this source also reads "
                    + String.join(", ", metadata.names()));
        }
        return new MessageDecoder(format, task.secrets())
                .decodeAgain(records.stream().map(this::withoutPrefix).toList(), any -> true);
    }

    private Bad withoutPrefix(Bad bad) {
        return format instanceof JsonFormat
                ? new Bad(
                        bad.origin(),
                        bad.reason(),
                        ValueText.ofMessage(RecordDecoder.json(ValueText.toMessage(bad.text()))))
                : bad;
    }
}
