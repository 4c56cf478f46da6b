package dev.isobar.model.own;

import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;

/** The user's own {@code Sink}. */
public final class JavaSinkType extends DeclaredType implements HostedType {
    public static final Property KEY = Property.optional(
            "key",
            "Upsert key",
            Kind.INPUT_FIELDS,
            "The fields by which a row replaces an earlier one. With none, every row is added.");
    public static final Property TRANSACTIONAL = Property.optional(
            "transactional",
            "Transactional",
            Kind.FLAG,
            "It commits a batch's number together with the rows, so that a crash repeats none of them.");

    private static final Caveat REPEATS = new Caveat(
            "A crash may repeat rows",
            "A row that was written just before a crash comes again, with the same idempotency key. Have the service drop"
                    + " repeats by that key, give the card an upsert key, or make it transactional.");

    public static final JavaSinkType TYPE = new JavaSinkType();

    private JavaSinkType() {
        super(
                "java-sink",
                "Java sink",
                Role.SINK,
                "fth-code",
                "Your Sink, written in batches",
                "A class that implements dev.isobar.api.Sink. After an IOException the batch is tried again. A transactional"
                        + " one writes each row once. Any other may get a row again, with the same idempotency key.",
                HostedType.propertiesWith(KEY, TRANSACTIONAL));
    }

    @Override
    public Optional<Property> listedStreams() {
        return Optional.empty();
    }

    @Override
    public List<String> adapterArguments(Schema input, Values values, Code code) {
        return List.of(code.names(values.names(KEY)), "/* transactional= */ " + code.flag(values, TRANSACTIONAL));
    }

    @Override
    public boolean isExact(Values values) {
        return true;
    }

    @Override
    public Optional<Caveat> caveat(Values values) {
        return Optional.of(REPEATS)
                .filter(unused ->
                        !values.flag(TRANSACTIONAL) && values.names(KEY).isEmpty());
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY)).filter(key -> !key.isEmpty());
    }
}
