package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Type;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class KafkaSinkType extends DeclaredType implements KafkaConnector {
    public static final Property KEY = Property.optional(
            "key", "Key", Kind.INPUT_FIELD, "Its text or its bytes are the message's key, which picks the partition.");
    private static final Property HEADER_FIELD =
            Property.required("field", "Field", Kind.INPUT_FIELD, "Its text or its bytes are the header's value.");
    private static final Property HEADER_NAME =
            Property.optional("header", "Header", Kind.TEXT, "Its name. Empty for that of the field.");
    private static final Property HEADERS = Property.optional(
                    "headers", "Headers", Kind.TABLE, "A field that has no value gives no header.")
            .withColumns(HEADER_FIELD, HEADER_NAME)
            .foldedUnder(FoldTitles.MESSAGE);
    private static final Property TIMESTAMP = Property.optional(
                    "timestamp",
                    "Timestamp",
                    Kind.INPUT_FIELD,
                    "Its millisecond is the message's timestamp. Empty for the time of sending.")
            .accepting(Type.Kind.TIMESTAMP)
            .foldedUnder(FoldTitles.MESSAGE);
    private static final Property PARTITION = Property.optional(
                    "partition",
                    "Partition",
                    Kind.INPUT_FIELD,
                    "The number of the partition. Empty lets the key pick it.")
            .accepting(Type.Kind.LONG)
            .foldedUnder(FoldTitles.MESSAGE);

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
                SinkFormats.ANY.after(KEY, HEADERS, TIMESTAMP, PARTITION));
    }

    @Override
    public FormatType format(Values values) {
        return SinkFormats.ANY.chosen(values);
    }

    @Override
    public Set<Property> inferable() {
        return Set.of(SinkFormats.ANY.choice());
    }

    @Override
    public Map<Property, Value> infer(InputMeanings inputs, Values values, Set<Property> setByUser) {
        return SinkFormats.ANY.infer(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        KafkaConnector.checkConnection(values, fault);
        SinkFormats.ANY.check(input, values, fault);
        checkType(TIMESTAMP, Type.TIMESTAMP, input, values, fault);
        checkType(PARTITION, Type.LONG, input, values, fault);
    }

    private static void checkType(
            Property property, Type needed, Schema input, Values values, BiConsumer<Property, String> fault) {
        input.field(values.text(property))
                .filter(field -> field.type() != needed)
                .ifPresent(field -> fault.accept(
                        property, "It needs a " + needed + ", and " + field.name() + " is a " + field.type()));
    }

    /** The timestamp is not among them, since Kafka keeps only its millisecond. */
    @Override
    public List<String> besideMessage(Values values) {
        return Stream.concat(
                        Stream.of(KEY, PARTITION).filter(values::isSet).map(values::text),
                        values.rows(HEADERS).stream().map(row -> row.text(HEADER_FIELD)))
                .distinct()
                .toList();
    }

    @Override
    public boolean isReadable() {
        return true;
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
        String format = SinkFormats.ANY.code(input, values, code);
        if (format(values) instanceof SchemaFormatType && !besideMessage(values).isEmpty()) {
            format = ConnectorCode.chain(format, List.of("mayOmit(" + code.names(besideMessage(values)) + ")"));
        }
        CallChain sink = code.chain("kafka.KafkaSink", KafkaConnector.topic(values, code), format);
        Stream.of(KEY, TIMESTAMP, PARTITION)
                .filter(values::isSet)
                .forEach(property -> sink.call(property.key(), code.text(values, property)));
        for (Values row : values.rows(HEADERS)) {
            String field = code.text(row, HEADER_FIELD);
            sink.call("header", row.isSet(HEADER_NAME) ? code.text(row, HEADER_NAME) : field, field);
        }
        return sink.toString();
    }

    @Override
    public Map<Property, Value> afterInputRename(FieldRename rename, Values written) {
        return Map.of(HEADERS, rename.keepingTitle(written.get(HEADERS), HEADER_FIELD, HEADER_NAME, row -> true));
    }
}
