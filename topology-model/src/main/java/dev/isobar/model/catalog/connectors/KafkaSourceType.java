package dev.isobar.model.catalog.connectors;

import dev.isobar.model.catalog.source.ResumableSourceType;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class KafkaSourceType extends ResumableSourceType implements KafkaConnector {
    private static final Property TIME = Property.required(
            "start-time",
            "Start time",
            Property.Kind.TEXT,
            "Such as 2024-03-31T00:00:00Z. It is compared with the messages' timestamps.");
    private static final Property OFFSET = Property.required(
            "start-offset",
            "Start offset",
            Property.Kind.TEXT,
            "One for all partitions, or one for each, as in 0:1200, 1:980. Any others start at their beginning.");
    private static final Property START = Property.choice(
                    "start", "Start at", List.of("beginning", "end", "time", "offset"), FieldSelection.START.help())
            .revealing("time", List.of(TIME))
            .revealing("offset", List.of(OFFSET));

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
                Stream.concat(
                                SourceFormats.ANY.after(FieldSelection.GROUP, START, TIME, OFFSET).stream(),
                                Stream.of(KafkaMetadata.TABLE))
                        .toList());
    }

    @Override
    public Schema output(Schema input, Values values) {
        return KafkaMetadata.addedTo(SourceFormats.ANY.output(values), values);
    }

    @Override
    public FormatType format(Values values) {
        return SourceFormats.ANY.chosen(values);
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        KafkaConnector.checkConnection(values, fault);
        SourceFormats.ANY.check(values, fault);
        KafkaMetadata.check(SourceFormats.ANY.output(values), values, fault);
        if (values.isSet(TIME) && !isTime(values.text(TIME).strip())) {
            fault.accept(TIME, "A start time has its zone, as in 2024-03-31T00:00:00Z or 2024-03-31T00:00:00+01:00");
        }
        if (values.isSet(OFFSET) && !isOffsets(values.text(OFFSET).strip())) {
            fault.accept(OFFSET, "Write one offset, such as 1200, or partitions with theirs, such as 0:1200, 1:980");
        }
    }

    private static boolean isTime(String text) {
        try {
            return OffsetDateTime.parse(text).getYear() <= 9999 && !text.startsWith("-");
        } catch (DateTimeException e) {
            return false;
        }
    }

    private static boolean isOffsets(String text) {
        Set<String> partitions = new HashSet<>();
        return text.matches("\\d{1,18}")
                || Stream.of(text.split(",", -1))
                        .map(String::strip)
                        .allMatch(entry -> entry.matches("\\d{1,9} *: *\\d{1,18}")
                                && partitions.add(entry.replaceFirst(" *:.*", "")));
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
        String start = code.builtIn("kafka.StartPosition");
        List<String> arguments = new ArrayList<>(List.of(
                KafkaConnector.topic(values, code),
                code.text(values, FieldSelection.GROUP),
                switch (values.text(START)) {
                    case "time" -> start + ".Time.of(" + code.text(values, TIME) + ")";
                    case "offset" -> "new " + start + ".Offsets(" + code.text(values, OFFSET) + ")";
                    default -> start + ".Edge." + values.enumConstant(START);
                },
                SourceFormats.ANY.code(values, code)));
        if (values.isSet(KafkaMetadata.TABLE)) {
            arguments.add(KafkaMetadata.code(format(values), values, code));
        }
        return code.create("kafka.KafkaSource", arguments.toArray(String[]::new));
    }

    @Override
    public Map<Property, Value> afterOwnRename(Property list, FieldRename rename, Values written) {
        return list.equals(KafkaMetadata.TABLE) ? Map.of(list, KafkaMetadata.keepingHeader(rename, written)) : Map.of();
    }
}
