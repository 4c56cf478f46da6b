package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.ResumableSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class KafkaSourceType extends ResumableSourceType implements KafkaConnector {
    public static final KafkaSourceType TYPE = new KafkaSourceType();

    private KafkaSourceType() {
        super(
                "kafka-source",
                "Kafka source",
                "fth-log-in",
                "Reads a topic",
                "Emits each message, and commits the group's offsets only up to the first that is not acked."
                        + " Executors share the partitions."
                        + ReplayHelp.RESUMED
                        + " At a fresh start it goes on from the group's offsets.",
                SourceFormats.ANY.after(FieldSelection.GROUP, FieldSelection.START));
    }

    @Override
    public Schema output(Schema input, Values values) {
        return SourceFormats.ANY.output(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        KafkaConnector.checkConnection(values, fault);
        SourceFormats.ANY.check(values, fault);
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
        return code.create(
                "kafka.KafkaSource",
                client(values, code),
                code.text(values, FieldSelection.GROUP),
                FieldSelection.fromBeginning(values),
                SourceFormats.ANY.code(values, code));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return Stream.concat(
                        KafkaConnector.super.libraries(values).stream(), SourceFormats.ANY.libraries(values).stream())
                .toList();
    }
}
