package dev.isobar.engine.own;

import dev.isobar.api.Secrets;
import dev.isobar.api.Step;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;
import org.jspecify.annotations.Nullable;

/** The streams that the drawing lists for a card of the user's. */
public final class Outputs implements Serializable {
    private static final long serialVersionUID = 1;

    private record Declared(List<String> fields, List<Class<?>> types, boolean direct) implements Serializable {}

    private final Map<String, Declared> streams = new LinkedHashMap<>();
    private final Map<String, Object> config = new HashMap<>();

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

    public Outputs stream(String name, List<String> fields, Class<?>... types) {
        streams.put(name, new Declared(fields, List.of(types), false));
        return this;
    }

    public Outputs directStream(String name, List<String> fields, Class<?>... types) {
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
        Declared stream = fitting("class", name, values.size());
        List<@Nullable Object> copy = new ArrayList<>(values.size() + 1);
        for (int i = 0; i < values.size(); i++) {
            Class<?> type = stream.types().get(i);
            Object value = values.get(i);
            if (type == Long.class && value instanceof Integer number) {
                value = number.longValue();
            }
            if (value != null && !type.isInstance(value)) {
                throw new IllegalArgumentException(
                        "The class emitted a " + value.getClass().getSimpleName() + " for the field "
                                + stream.fields().get(i) + ", which takes a " + type.getSimpleName());
            }
            copy.add(value);
        }
        return copy;
    }

    private Declared fitting(String code, String name, int size) {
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

    /** Converts a script's values to their fields' types. JSON has one kind of number, and no timestamps. */
    List<Object> fromJson(String name, List<Object> values) {
        Declared stream = fitting("script", name, values.size());
        List<Object> typed = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            typed.add(as(stream.types().get(i), values.get(i)));
        }
        return typed;
    }

    private static Object as(Class<?> type, Object value) {
        if (type == Double.class && value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof Integer number) {
            return number.longValue();
        }
        if (type == Instant.class && value instanceof String text) {
            return Instant.parse(text);
        }
        // The parser's own lists and maps have no serializer.
        if (value instanceof List<?> list) {
            return list.stream().map(item -> as(Object.class, item)).collect(Collectors.toCollection(ArrayList::new));
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> plain = new HashMap<>(map);
            plain.replaceAll((key, item) -> as(Object.class, item));
            return plain;
        }
        return value instanceof BigDecimal number ? number.doubleValue() : value;
    }
}
