package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Reads a Kafka topic. */
public enum KafkaSourceType implements KafkaConnector {
    TYPE;

    @Override
    public About about() {
        return new About(
                "kafka-source",
                "Kafka source",
                Role.SOURCE,
                "fth-log-in",
                "Reads a topic",
                "Emits each message, and commits the group's offsets only up to the first that is not acked."
                        + " Executors share the partitions."
                        + ReplayHelp.RESUMED
                        + " At a fresh start it goes on from the group's offsets.");
    }

    @Override
    public List<Property> properties() {
        return Stream.concat(
                        connection().stream(),
                        Stream.of(
                                FieldSelection.GROUP,
                                FieldSelection.START,
                                FieldSelection.FORMAT,
                                FieldSelection.FIELDS,
                                FieldSelection.SOURCES))
                .toList();
    }

    @Override
    public Schema output(Schema input, Values values) {
        return FieldSelection.output(values, FieldSelection.FORMAT);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        KafkaConnector.checkConnection(values, fault);
        FieldSelection.check(values, FieldSelection.FORMAT, fault);
    }

    @Override
    public boolean hasPositions(Values values) {
        return true;
    }

    /**
     * The brokers are left out, since their list can change. A topic on another cluster has another topic id, and so
     * other splits.
     */
    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.EMPTY.with("topic", values.resolved(TOPIC));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return ConnectorCode.create(
                code,
                "kafka.KafkaSource",
                client(values, code),
                code.text(values, FieldSelection.GROUP),
                FieldSelection.fromBeginning(values),
                FieldSelection.decoder(values, FieldSelection.FORMAT, code));
    }
}
