package dev.isobar.model.catalog.source;

import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class GeneratorType extends ResumableSourceType {
    public static final Property FIELDS = Property.required(
                    "fields", "Fields", Kind.TABLE, "They are made in this order.")
            .withColumns(
                    GeneratedField.NAME,
                    GeneratedField.KIND,
                    GeneratedField.VALUES,
                    GeneratedField.SKEW,
                    GeneratedField.IN_BURSTS,
                    GeneratedField.HIDDEN);
    public static final Property RATE = Property.optional(
                    "rate",
                    "Records per second",
                    Kind.POSITIVE_NUMBER,
                    "Over all executors together. Empty makes them as fast as the topology acks.")
            .orElse("100");
    public static final Property RECORDS =
            Property.optional("records", "Records", Kind.WHOLE_NUMBER, "It ends after this many. Empty never ends.");
    public static final Property SEED = Property.required(
                    "seed",
                    "Seed",
                    Kind.WHOLE_NUMBER,
                    "The same seed gives the same records, with any number of executors.")
            .orElse("1")
            .foldedUnder(FoldTitles.MORE);
    public static final Property START = Property.optional(
                    "start",
                    "Simulated start",
                    Kind.TEXT,
                    "Such as 2025-01-01T00:00:00Z. Times then follow from it at the rate, and records come as fast as the topology"
                            + " acks. Empty goes by the clock.")
            .foldedUnder(FoldTitles.MORE);
    public static final Property BURST_EVERY = Property.optional(
            "burst-every", "Burst every", Kind.DURATION, "Each such period ends with a burst. Empty has none.");
    public static final Property BURST_LENGTH = Property.required(
                    "burst-length", "Burst length", Kind.DURATION, "Shorter than the period.")
            .orElse("5s")
            .foldedUnder(FoldTitles.MORE);
    public static final Property BURST_FACTOR = Property.required(
                    "burst-factor", "Burst factor", Kind.POSITIVE_NUMBER, "How many times the usual rate a burst has.")
            .orElse("3")
            .foldedUnder(FoldTitles.MORE);

    public static final GeneratorType TYPE = new GeneratorType();

    private GeneratorType() {
        super(
                "generator",
                "Generator",
                "fth-zap",
                "Makes up records",
                "Emits made-up records, for trials and load tests." + ReplayHelp.RESUMED,
                List.of(FIELDS, RATE, RECORDS, SEED, START, BURST_EVERY, BURST_LENGTH, BURST_FACTOR));
    }

    @Override
    public List<String> streams(Values values) {
        return List.of(DEFAULT_STREAM);
    }

    private static Stream<GeneratedField> fields(Values values) {
        return values.rows(FIELDS).stream().map(GeneratedField::new);
    }

    @Override
    public Schema output(Schema input, Values values) {
        return new Schema(fields(values)
                .filter(generated -> !generated.isHidden())
                .map(GeneratedField::field)
                .toList());
    }

    @Override
    public boolean isFinite(Values values) {
        return values.isSet(RECORDS);
    }

    @Override
    public OptionalDouble offeredRate(Values values) {
        return start(values).isEmpty() && values.get(BURST_EVERY).isEmpty()
                ? values.number(RATE)
                : OptionalDouble.empty();
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        Set<String> names = new HashSet<>();
        for (GeneratedField generated : fields(values).toList()) {
            String name = generated.field().name();
            Optional<String> why = names.add(name) ? generated.fault() : Optional.of("is listed twice");
            why.ifPresent(reason -> fault.accept(FIELDS, "The field " + name + " " + reason));
        }
        if (fields(values).allMatch(GeneratedField::isHidden)) {
            fault.accept(FIELDS, "At least one field must not be hidden");
        }
        Stream.of(START, BURST_EVERY)
                .filter(property -> values.isSet(property) && values.get(RATE).isEmpty())
                .forEach(property -> fault.accept(property, "\"" + property.label() + "\" needs a rate"));
        values.duration(BURST_EVERY)
                .filter(every -> every.compareTo(values.duration(BURST_LENGTH).orElseThrow()) <= 0)
                .ifPresent(every -> fault.accept(BURST_LENGTH, "A burst must be shorter than its period"));
        try {
            start(values).ifPresent(Instant::parse);
        } catch (DateTimeParseException e) {
            fault.accept(START, "The start must be written as 2025-01-01T00:00:00Z is");
        }
    }

    private static Optional<String> start(Values values) {
        return Optional.of(values.text(START).strip()).filter(text -> !text.isEmpty());
    }

    @Override
    public boolean keepsWholeInput(Values values) {
        return true;
    }

    @Override
    public StateSignature signature(Schema input, Values values) {
        List<ResolvedText> fields =
                fields(values).map(GeneratedField::signature).toList();
        return StateSignature.EMPTY
                .with("seed", values.resolvedWhole(SEED))
                .with("list of fields", ResolvedText.join("; ", fields));
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        CallChain source = code.chain("generator.GeneratorSource", "/* seed= */ " + code.longValue(values, SEED));
        fields(values)
                .forEach(generated -> source.call(
                        generated.isHidden() ? "hiddenField" : "field",
                        JavaText.literal(generated.field().name()),
                        generated.code(code)));
        String bursts = values.duration(BURST_EVERY)
                .map(every -> ".withBursts(%s, %s, %s)"
                        .formatted(
                                code.duration(every),
                                code.duration(values.duration(BURST_LENGTH).orElseThrow()),
                                code.doubleValue(values, BURST_FACTOR)))
                .orElse("");
        values.number(RATE)
                .ifPresent(rate -> source.call(
                        "on",
                        code.builtIn("generator.Schedule") + ".steady(" + code.constant(values.resolved(RATE), rate)
                                + ")" + bursts));
        values.whole(RECORDS)
                .ifPresent(records -> source.call("records", code.constant(values.resolved(RECORDS), records)));
        start(values)
                .ifPresent(time -> source.call(
                        "startingAt", code.text(values.resolved(START).strip())));
        return source.toString();
    }

    @Override
    public Map<Property, Value> afterOwnRename(Property list, FieldRename rename, Values written) {
        return Map.of(FIELDS, ((Value.Rows) written.get(FIELDS)).changing(row -> {
                    if ("text".equalsIgnoreCase(row.get(GeneratedField.KIND.key()))) {
                        row.computeIfPresent(GeneratedField.VALUES.key(), (key, text) -> rename.inTemplate(text));
                    }
                }));
    }
}
