package dev.isobar.engine.own;

import dev.isobar.api.Secrets;
import dev.isobar.api.Step;
import dev.isobar.api.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The streams that the drawing lists for a card of the user's. */
public final class Outputs implements Serializable {
    private static final long serialVersionUID = 1;

    private record Declared(List<String> fields, List<Type> types, boolean direct) implements Serializable {}

    private final Map<String, Declared> streams = new LinkedHashMap<>();
    private final Map<String, Object> config = new HashMap<>();
    private transient Class<?> @Nullable [] plainClasses;

    /** The streams that a component declares when it is constructed with placeholder secrets. That instance is discarded. */
    public static Outputs declaredBy(Function<Secrets, IComponent> maker, String... secrets) {
        OutputFieldsGetter declared = new OutputFieldsGetter();
        IComponent component = maker.apply(OwnClass.standIns(List.of(secrets)));
        component.declareOutputFields(declared);
        Outputs outputs = new Outputs();
        declared.getFieldsDeclaration()
                .forEach((name, stream) -> outputs.streams.put(
                        name, new Declared(stream.get_output_fields(), List.of(), stream.is_direct())));
        outputs.config.putAll(Objects.requireNonNullElse(component.getComponentConfiguration(), Map.of()));
        return outputs;
    }

    /** The component's own config, if this came from {@link #declaredBy}. */
    Map<String, Object> config() {
        return config;
    }

    public Outputs stream(String name, List<String> fields, Type... types) {
        streams.put(name, new Declared(fields, List.of(types), false));
        return this;
    }

    public Outputs directStream(String name, List<String> fields, Type... types) {
        streams.put(name, new Declared(fields, List.of(types), true));
        return this;
    }

    void declare(OutputFieldsDeclarer declarer) {
        streams.forEach((name, stream) -> declarer.declareStream(name, stream.direct(), new Fields(stream.fields())));
    }

    /** The fields of the default stream. */
    List<String> fields() {
        Declared stream = streams.get(Step.DEFAULT_STREAM);
        return stream == null ? List.of() : stream.fields();
    }

    Map<String, List<String>> namedStreams() {
        Map<String, List<String>> named = new LinkedHashMap<>();
        streams.forEach((name, stream) -> named.put(name, stream.fields()));
        named.remove(Step.DEFAULT_STREAM);
        return named;
    }

    /**
     * A mutable copy of the values that the user's class emitted, checked against the drawing so that a wrong type fails
     * here and not downstream.
     */
    List<@Nullable Object> checked(String name, List<@Nullable Object> values) {
        Declared stream = fitting(EmittedValues.OF_A_CLASS, name, values.size());
        List<@Nullable Object> copy = new ArrayList<>(values.size() + 1);
        for (int i = 0; i < values.size(); i++) {
            Object value = values.get(i);
            copy.add(
                    value == null
                            ? null
                            : EmittedValues.OF_A_CLASS.checked(
                                    stream.fields().get(i), stream.types().get(i), value));
        }
        return copy;
    }

    /** True only if these are scalars of just the classes that the default stream has, which {@link #checked} would merely copy. */
    boolean needsNoChange(List<?> values) {
        if (plainClasses == null) {
            plainClasses =
                    Optional.ofNullable(streams.get(Step.DEFAULT_STREAM))
                            .map(Declared::types)
                            .orElse(List.of())
                            .stream()
                            .map(type -> type == Type.DECIMAL || type instanceof Type.RecordOf
                                    ? Void.class
                                    : type.javaType(true))
                            .toArray(Class<?>[]::new);
        }
        boolean same = values.size() == plainClasses.length;
        for (int i = 0; same && i < plainClasses.length; i++) {
            Object value = values.get(i);
            same = value == null || value.getClass() == plainClasses[i];
        }
        return same;
    }

    private Declared fitting(EmittedValues code, String name, int size) {
        Declared stream = streams.get(name);
        if (stream == null) {
            throw new IllegalArgumentException(
                    "The " + code + " emitted on the stream " + name + ", and the drawing lists " + streams.keySet());
        }
        if (stream.fields().size() != size) {
            throw new IllegalArgumentException("The " + code + " emitted " + size + " values on the stream " + name
                    + ", which has the fields " + stream.fields());
        }
        return stream;
    }

    /** Converts a script's values to their fields' types. */
    List<@Nullable Object> fromJson(String name, List<Object> values) {
        Declared stream = fitting(EmittedValues.OF_A_SCRIPT, name, values.size());
        List<@Nullable Object> typed = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            typed.add(
                    ScriptValues.fromJson(stream.fields().get(i), stream.types().get(i), values.get(i)));
        }
        return typed;
    }
}
