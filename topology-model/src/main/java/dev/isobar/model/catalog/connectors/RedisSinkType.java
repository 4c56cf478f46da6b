package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.CardFix;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.schema.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

public final class RedisSinkType extends DeclaredType implements RedisConnector {
    public static final Property FORM = Property.choice(
                    "as",
                    "Write as",
                    List.of("hash", "json", "stream", "string", "message-stream"),
                    "The fields of a hash, a string that holds a JSON object, or the fields of a stream's new entry. The last two write a message in any format: as a string, or as the field message of a new entry.")
            .revealing("string", List.of(SinkFormats.ANY.choice()))
            .revealing("message-stream", List.of(SinkFormats.ANY.choice()));
    public static final Property EXPIRY =
            Property.optional("expiry", "Expires after", Kind.DURATION, "From a key's last write. Empty keeps it.");

    public static final RedisSinkType TYPE = new RedisSinkType();

    private RedisSinkType() {
        super(
                "redis-sink",
                "Redis sink",
                Role.SINK,
                "fth-layers",
                "Writes hashes, JSON or a stream",
                "Writes each tuple under its key, and acks it once Redis has answered. A tuple whose key holds"
                        + " another type is rejected."
                        + ReplayHelp.WRITTEN_ONCE
                        + ReplayHelp.NEVER_STALE,
                SinkFormats.ANY.after(FORM, EXPIRY));
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(RedisConnector.fieldsIn(values)).filter(key -> !key.isEmpty() && !isStream(values));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        RedisConnector.checkTemplate(input, values, fault);
        input.select(RedisConnector.fieldsIn(values)).fields().stream()
                .filter(Field::optional)
                .forEach(field -> fault.accept(TEMPLATE, field.name() + " is optional, and a key cannot be null"));
        SinkFormats.ANY.check(input, values, fault);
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
        return RedisConnector.fieldsIn(values);
    }

    @Override
    public boolean overwrites(Values values) {
        return !isStream(values);
    }

    @Override
    public boolean needsOrder(Values values) {
        return true;
    }

    @Override
    public Map<Property, Value> whenWired(InputMeanings inputs, Values values) {
        // Braces in a card's name would stand for a field.
        String prefix = inputs.card().replaceAll("[${}]", "");
        return OverwriteCheck.losslessKey(inputs)
                .filter(key -> values.get(TEMPLATE).isEmpty() && !isStream(values))
                .map(key -> Map.<Property, Value>of(TEMPLATE, new Value.Text(prefix + placeholders(key))))
                .orElse(Map.of());
    }

    @Override
    public List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        if (isStream(values)) {
            return List.of();
        }
        Advice.Fix append =
                new Advice.Fix("Add each tuple to a stream", new CardFix.Assign(FORM, new Value.Text("stream")));
        return OverwriteCheck.of(inputs, RedisConnector.fieldsIn(values), column -> true)
                .map(overwrite -> overwrite.advice(TEMPLATE, fields -> new Value.Text(placeholders(fields)), append))
                .distinct()
                .toList();
    }

    private static String placeholders(List<String> fields) {
        return fields.stream().map(field -> ":{" + field + "}").collect(joining());
    }

    private static boolean isStream(Values values) {
        return values.text(FORM).endsWith("stream");
    }

    @Override
    public String code(Schema input, Values values, Code code) {
        String as = values.text(FORM);
        List<String> arguments = new ArrayList<>(List.of(
                client(values, code),
                code.builtIn("redis.RedisSink") + ".Form."
                        + (isStream(values) ? "STREAM" : as.equals("hash") ? "HASH" : "STRING"),
                "/* expiryMillis= */ "
                        + values.duration(EXPIRY).orElse(Duration.ZERO).toMillis() + "L"));
        if (!as.equals("hash") && !as.equals("stream")) {
            // For json the format is hidden, and so has its default, which is JSON.
            arguments.add(SinkFormats.ANY.code(input, values, code));
        }
        return code.create("redis.RedisSink", arguments.toArray(String[]::new));
    }

    @Override
    public List<MavenArtifact> libraries(Values values) {
        return Stream.concat(
                        RedisConnector.super.libraries(values).stream(), SinkFormats.ANY.libraries(values).stream())
                .toList();
    }

    @Override
    public Map<Property, Value> afterInputRename(FieldRename rename, Values written) {
        return RedisConnector.followInTemplate(rename, written);
    }
}
