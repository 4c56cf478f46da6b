package dev.isobar.components.probe.protocol;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes and reads this package's records as versioned JSON.
 * A record component's name is its JSON key, so renaming a component changes the format.
 */
final class RecordJson {
    private static final String VERSION = "version";

    /** Cached, because each call of {@code getRecordComponents} builds new reflection objects. */
    private static final ClassValue<List<RecordComponent>> COMPONENTS = new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
            return List.of(type.getRecordComponents());
        }
    };

    /** A component whose key may be missing, which reads as null. A worker may lack JSpecify's {@code Nullable}. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.RECORD_COMPONENT)
    @interface MayBeMissing {}

    private RecordJson() {}

    /** Equal records give equal text. A null component is left out. */
    static String write(Record value, int version) {
        Map<String, Object> json = new LinkedHashMap<>(Map.of(VERSION, version));
        json.putAll(toObject(value));
        return WorkerJson.write(json);
    }

    /**
     * Text with no version is of version 1. Unknown keys are skipped.
     *
     * @throws NewerFormatException if the text's version is above {@code newestKnown}
     * @throws IOException if the text is not JSON of this type
     */
    static <T extends Record> T read(String text, Class<T> type, int newestKnown) throws IOException {
        try {
            Map<?, ?> json = (Map<?, ?>) requireNonNull(WorkerJson.read(text));
            Number version = (Number) json.get(VERSION);
            if (version != null && version.doubleValue() > newestKnown) {
                throw new NewerFormatException(version);
            }
            return type.cast(fromObject(json, type));
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IOException("The text is no " + type.getSimpleName(), e);
        }
    }

    private static Map<String, Object> toObject(Record record) {
        Map<String, Object> json = new LinkedHashMap<>();
        for (RecordComponent component : COMPONENTS.get(record.getClass())) {
            try {
                Object value = component.getAccessor().invoke(record);
                if (value != null) {
                    json.put(component.getName(), toJson(value));
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return json;
    }

    private static Object toJson(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(RecordJson::toJson).toList();
        }
        return value instanceof Record record ? toObject(record) : value;
    }

    private static Object fromObject(Map<?, ?> json, Class<?> type) throws ReflectiveOperationException {
        List<RecordComponent> components = COMPONENTS.get(type);
        List<@Nullable Object> values = new ArrayList<>();
        for (RecordComponent component : components) {
            Object value = json.get(component.getName());
            boolean missing = value == null && component.isAnnotationPresent(MayBeMissing.class);
            values.add(missing ? null : fromJson(value, component.getGenericType()));
        }
        return type.getConstructor(
                        components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(values.toArray());
    }

    /** A value of the wrong kind fails a cast, here or in the record's constructor. */
    private static Object fromJson(@Nullable Object json, Type type) throws ReflectiveOperationException {
        if (json == null) {
            throw new IllegalArgumentException("A value of " + type + " is missing");
        }
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            if (generic.getRawType() == List.class) {
                List<Object> list = new ArrayList<>();
                for (Object item : (List<?>) json) {
                    list.add(fromJson(item, arguments[0]));
                }
                return List.copyOf(list);
            }
            // The only maps are histograms.
            return new PackedHistogram((Map<?, ?>) json);
        }
        if (type instanceof Class<?> named && named.isEnum()) {
            return named.getField((String) json).get(null);
        }
        return switch (type.getTypeName()) {
            case "int" -> ((Number) json).intValue();
            case "long", "java.lang.Long" -> ((Number) json).longValue();
            case "double", "java.lang.Double" -> ((Number) json).doubleValue();
            case "boolean", "java.lang.Boolean" -> (Boolean) json;
            // Interned, since a report repeats a few names in every executor.
            case "java.lang.String" -> ((String) json).intern();
            default -> fromObject((Map<?, ?>) json, (Class<?>) type);
        };
    }
}
