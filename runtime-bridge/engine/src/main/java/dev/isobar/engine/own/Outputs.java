package dev.isobar.engine.own;

import dev.isobar.api.Secrets;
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
import java.util.stream.Stream;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.OutputFieldsGetter;
import org.apache.storm.tuple.Fields;

/** The streams that the drawing lists for a component whose code cannot declare them. */
public final class Outputs implements Serializable {
    private static final long serialVersionUID = 1;

    private record Declared(List<String> fields, List<Class<?>> types, boolean direct) implements Serializable {}

    private final Map<String, Declared> streams = new LinkedHashMap<>();
    private final Map<String, Object> config = new HashMap<>();

    /** What a component declares when it is made with a stand-in for each of these secrets. It is then thrown away. */
    public static Outputs declaredBy(Function<Secrets, IComponent> maker, String... secrets) {
        Map<String, String> standIns =
                Stream.of(secrets).collect(Collectors.toMap(Secrets::credentialKey, name -> "not-the-secret"));
        OutputFieldsGetter declared = new OutputFieldsGetter();
        IComponent component = maker.apply(new Secrets(standIns));
        component.declareOutputFields(declared);
        Outputs outputs = new Outputs();
        declared.getFieldsDeclaration()
                .forEach((name, stream) -> outputs.streams.put(
                        name, new Declared(stream.get_output_fields(), List.of(), stream.is_direct())));
        outputs.config.putAll(Objects.requireNonNullElse(component.getComponentConfiguration(), Map.of()));
        return outputs;
    }

    /** The component's own config, where it has been asked. */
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

    /** A script's values as the types of their fields. JSON has one kind of number, and no timestamps. */
    List<Object> fromJson(String name, List<Object> values) {
        Declared stream = streams.get(name);
        if (stream == null) {
            throw new IllegalArgumentException(
                    "The script emitted on the stream " + name + ", and the drawing lists " + streams.keySet());
        }
        if (stream.fields().size() != values.size()) {
            throw new IllegalArgumentException("The script emitted " + values.size() + " values on the stream " + name
                    + ", which has the fields " + stream.fields());
        }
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
