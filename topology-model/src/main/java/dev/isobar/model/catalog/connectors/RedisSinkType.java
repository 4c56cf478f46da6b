package dev.isobar.model.catalog.connectors;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.CardFix;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.ReplayHelp;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.InputMeanings;
import dev.isobar.model.schema.Schema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

public final class RedisSinkType extends DeclaredType implements RedisConnector {
    public static final Property FORM = Property.choice(
            "as",
            "Write as",
            List.of("hash", "json", "stream"),
            "The fields of a hash, a string that holds a JSON object, or a new entry of a stream.");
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
                        + " another type is rejected, except that JSON replaces it."
                        + ReplayHelp.WRITTEN_ONCE
                        + ReplayHelp.NEVER_STALE,
                List.of(FORM, EXPIRY));
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(RedisConnector.fieldsIn(values))
                .filter(key -> !key.isEmpty() && !values.text(FORM).equals("stream"));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        RedisConnector.checkTemplate(input, values, fault);
        input.select(RedisConnector.fieldsIn(values)).fields().stream()
                .filter(Field::optional)
                .forEach(field -> fault.accept(TEMPLATE, field.name() + " is optional, and a key cannot be null"));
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
        return !values.text(FORM).equals("stream");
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
                .filter(key ->
                        values.get(TEMPLATE).isEmpty() && !values.text(FORM).equals("stream"))
                .map(key -> Map.<Property, Value>of(TEMPLATE, new Value.Text(prefix + placeholders(key))))
                .orElse(Map.of());
    }

    @Override
    public List<Advice> advise(InputMeanings inputs, Values values, Set<Property> setByUser) {
        if (values.text(FORM).equals("stream")) {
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

    @Override
    public String code(Schema input, Values values, Code code) {
        return code.create(
                "redis.RedisSink",
                client(values, code),
                code.builtIn("redis.RedisSink") + ".Form." + values.enumConstant(FORM),
                "/* expiryMillis= */ "
                        + values.duration(EXPIRY).orElse(Duration.ZERO).toMillis() + "L");
    }
}
