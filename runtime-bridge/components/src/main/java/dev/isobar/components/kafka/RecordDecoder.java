package dev.isobar.components.kafka;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.ValueText;
import dev.isobar.components.format.JsonFormat;
import dev.isobar.components.schema.RegistryPrefix;
import dev.isobar.components.service.MessageDecoder;
import java.io.IOException;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns Kafka's records into a source's: the fields of the value, and then those of the metadata. */
final class RecordDecoder {
    private final KafkaSource source;
    private final Secrets secrets;
    private final MessageDecoder values;
    private MessageMetadata.@Nullable Reader metadata;

    RecordDecoder(KafkaSource source, Secrets secrets) {
        this.source = source;
        this.secrets = secrets;
        this.values = new MessageDecoder(source.format(), secrets);
    }

    /** No JSON starts with a zero byte, and JSON needs no schema to be read, so a registry's prefix is just dropped. */
    static byte[] json(byte[] value) {
        return RegistryPrefix.isOn(value) ? RegistryPrefix.remove(value) : value;
    }

    /** Throws only if the record is not at fault, and should be tried again. */
    Source.Item decode(Partition partition, ConsumerRecord<byte[], byte[]> record) throws IOException {
        if (metadata == null) {
            metadata = source.metadata().new Reader(secrets);
        }
        Origin origin = new Origin(partition.name, record.offset());
        boolean prefixedJson = source.format() instanceof JsonFormat && RegistryPrefix.isOn(record.value());
        Source.Item item = values.decode(
                origin, partition.split, record.offset(), prefixedJson ? json(record.value()) : record.value());
        if (item instanceof Source.Good good) {
            try {
                metadata.addTo(good.values(), record);
            } catch (BadValueException e) {
                return rejected(origin, partition, record, BadValueException.reason(e));
            }
        } else if (prefixedJson
                && item instanceof Source.Bad bad
                && record.value().length <= MessageDecoder.MAX_BYTES) {
            return rejected(
                    origin,
                    partition,
                    record,
                    bad.reason() + ". It has a registry's prefix, so it may be Avro or Protobuf");
        }
        return item;
    }

    private static Source.Bad rejected(
            Origin origin, Partition partition, ConsumerRecord<byte[], byte[]> record, String reason) {
        return new Source.Bad(origin, partition.split, record.offset(), reason, ValueText.ofMessage(record.value()));
    }
}
