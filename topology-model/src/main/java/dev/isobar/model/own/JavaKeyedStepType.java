package dev.isobar.model.own;

import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.DeclaredType;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The user's own {@code KeyedStep}. */
public final class JavaKeyedStepType extends DeclaredType implements HostedType, StatefulType {
    public static final Property KEY = Property.optional(
            "key",
            "Key",
            Kind.INPUT_FIELDS,
            "Tuples that are equal in these fields share their state. With none, all do.");
    public static final Property TIME = Property.optional(
                    "time",
                    "Event time",
                    Kind.INPUT_FIELD,
                    "A timestamp field. A key's tuples then come in the order of their times, and it can set timers.")
            .accepting(Type.Kind.TIMESTAMP);
    public static final Property LATENESS = Property.required(
                    "lateness",
                    "Lateness",
                    Kind.DURATION,
                    "With event time: how far behind the newest time of its source a tuple may be. Tuples and timers wait"
                            + " that long.")
            .orElse("5s");

    public static final JavaKeyedStepType TYPE = new JavaKeyedStepType();

    private JavaKeyedStepType() {
        super(
                "java-keyed-step",
                "Java keyed step",
                Role.STEP,
                "fth-database",
                "Your KeyedStep, with state and timers",
                "A class that implements dev.isobar.api.KeyedStep. Its state and timers are checkpointed, and each record"
                        + " is applied once, whatever fails. An exception rejects the record, and undoes what that call did.",
                HostedType.propertiesWith(KEY, TIME, LATENESS, OutputStreamRow.UNDIRECTED_TABLE));
    }

    @Override
    public Optional<String> timeField(Values values) {
        return Optional.of(values.text(TIME)).filter(name -> !name.isEmpty());
    }

    @Override
    public Optional<List<String>> stateKey(Values values) {
        return Optional.of(values.names(KEY));
    }

    @Override
    public List<String> hostStreams(Values values) {
        return timeField(values).isPresent() ? List.of(LATE_STREAM, ERRORS_STREAM) : List.of(ERRORS_STREAM);
    }

    @Override
    public Schema output(String stream, Schema input, Values values) {
        return hostStreams(values).contains(stream) ? input : HostedType.super.output(stream, input, values);
    }

    /** The class is left out, since renaming it does not change what its state means. */
    @Override
    public StateSignature signature(Schema input, Values values) {
        return StateSignature.keyedBy(input, values.names(KEY)).with("event time", values.text(TIME));
    }

    @Override
    public void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        HostedType.super.check(input, values, fault);
        StatefulType.checkEventTime(TIME, LATENESS, input, values, fault);
    }

    @Override
    public boolean mayHoldBackResults() {
        return true;
    }

    @Override
    public List<String> adapterArguments(Schema input, Values values, Code code) {
        List<String> arguments =
                new ArrayList<>(List.of(OutputStreamRow.code(outputs(values), code), code.names(values.names(KEY))));
        timeField(values).ifPresent(field -> {
            arguments.add("new %s.EventTime(%s, %s)"
                    .formatted(
                            code.builtIn("api.KeyedStep"),
                            JavaText.literal(field),
                            code.duration(values.duration(LATENESS).orElseThrow())));
            arguments.add(code.names(input.names()));
        });
        return arguments;
    }
}
