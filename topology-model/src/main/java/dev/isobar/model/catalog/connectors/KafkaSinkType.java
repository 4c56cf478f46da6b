package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;

public final class KafkaSinkType extends DeclaredType implements KafkaConnector {
    public static final Property KEY = Property.optional(
            "key", "Key", Kind.INPUT_FIELD, "Its text is the message's key, which picks the partition.");
    public static final Property TEXT = Property.optional(
            "text",
            "Only the field",
            Kind.INPUT_FIELD,
            "Its text is the message. Empty writes all fields as a JSON object.");

    public static final KafkaSinkType TYPE = new KafkaSinkType();

    private KafkaSinkType() {
        super(
                "kafka-sink",
                "Kafka sink",
                Role.SINK,
                "fth-log-out",
                "Writes to a topic",
                "Writes each tuple as a message, and acks it once all in-sync replicas have it. One that Kafka"
                        + " finds too large or invalid is rejected."
                        + ReplayHelp.WRITTEN_ONCE
                        + " It writes in transactions, so consumers must set isolation.level=read_committed.",
                List.of(KEY, TEXT));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        KafkaConnector.checkConnection(values, fault);
        input.field(values.text(TEXT))
                .filter(Field::optional)
                .ifPresent(field -> fault.accept(
                        TEXT, field.name() + " is optional, and Kafka takes a null message for a deletion"));
    }

    @Override
    public boolean isExact(Values values) {
        return true;
    }

    @Override
    public List<String> orderKey(Values values) {
        return values.get(KEY).isEmpty() ? List.of() : List.of(values.text(KEY));
    }

    @Override
    public boolean needsOrder(Values values) {
        return true;
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "kafka.KafkaSink",
                client(values, code),
                "/* keyField= */ " + code.text(values, KEY),
                "/* textField= */ " + code.text(values, TEXT));
    }
}
