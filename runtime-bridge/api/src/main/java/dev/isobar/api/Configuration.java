package dev.isobar.api;

import java.io.Serializable;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the drawing says about one card of a library's type. The type's class takes it as the only argument of its public
 * constructor, which must not connect to anything. The values have passed the checks that the library declares.
 *
 * <p>A getter throws an {@link IllegalArgumentException} if the card has no such value. The {@code with} methods return a
 * changed copy; generated code and a library's own tests call them.
 */
@PublicApi
public final class Configuration implements Serializable {
    private static final long serialVersionUID = 1;

    // No property's key has a space.
    private static final String INPUT = "input fields";
    private static final String OUTPUT = "output fields of ";
    private static final String FORMAT = "message format";

    private final Map<String, Object> values;

    public Configuration() {
        this(Map.of());
    }

    private Configuration(Map<String, Object> values) {
        this.values = Map.copyOf(values);
    }

    /** {@code value} has the type that the property's getter returns. */
    public Configuration with(String key, Object value) {
        Map<String, Object> changed = new HashMap<>(values);
        changed.put(key, value);
        return new Configuration(changed);
    }

    public Configuration withInput(Field... fields) {
        return with(INPUT, List.of(fields));
    }

    public Configuration withOutput(String stream, Field... fields) {
        return with(OUTPUT + stream, List.of(fields));
    }

    public Configuration withFormat(Format format) {
        return with(FORMAT, format);
    }

    /** False for a number or a duration that is not set. Any other property that is not set is empty, or false. */
    public boolean has(String key) {
        return values.containsKey(key);
    }

    /**
     * A text, a choice, a field's name, an address or a secret. The last two may hold {@code ${secret:name}}, so pass them to
     * {@link Secrets#reveal} when connecting.
     */
    public String text(String key) {
        return get(key, String.class);
    }

    public long whole(String key) {
        return get(key, Long.class);
    }

    public double number(String key) {
        return get(key, Double.class);
    }

    public boolean flag(String key) {
        return get(key, Boolean.class);
    }

    public Duration duration(String key) {
        return get(key, Duration.class);
    }

    /** The input fields that the user picked. A keyed step has its key under {@code key}. */
    public List<String> names(String key) {
        return list(key, String.class);
    }

    /** The fields that the user listed. */
    public List<Field> fields(String key) {
        return list(key, Field.class);
    }

    /** The rows of a table, each with a value for each column. */
    public List<Configuration> rows(String key) {
        return list(key, Configuration.class);
    }

    /** The fields that reach a step or a sink. */
    public List<Field> input() {
        return fields(INPUT);
    }

    /** The fields that a source or step must emit on its default stream, in order. */
    public List<Field> output() {
        return output(Step.DEFAULT_STREAM);
    }

    public List<Field> output(String stream) {
        return fields(OUTPUT + stream);
    }

    /** The format that the user chose, for a type that declares {@code format: true}. */
    public Format format() {
        return get(FORMAT, Format.class);
    }

    private <T> List<T> list(String key, Class<T> item) {
        List<?> items = get(key, List.class);
        return items.stream().map(item::cast).toList();
    }

    private <T> T get(String key, Class<T> type) {
        Object value = values.get(key);
        if (!type.isInstance(value)) {
            throw new IllegalArgumentException("The card has no " + type.getSimpleName() + " for \"" + key + "\"");
        }
        return type.cast(value);
    }
}
