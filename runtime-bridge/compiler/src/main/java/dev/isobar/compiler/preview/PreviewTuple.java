package dev.isobar.compiler.preview;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One tuple of a preview.
 *
 * @param values by field, in the tuple's order, each as JSON text
 */
public record PreviewTuple(Map<String, String> values) {
    static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .registerModule(new SimpleModule().addDeserializer(JsonNode.class, new VerbatimNumbers()));

    private static final ObjectReader EXACT =
            JSON.readerFor(Object.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /** Half of a surrogate pair cannot be written in UTF-8. */
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    public PreviewTuple {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    static PreviewTuple of(JsonNode object) {
        Map<String, String> values = new LinkedHashMap<>();
        object.properties()
                .forEach(field -> values.put(field.getKey(), field.getValue().toString()));
        return new PreviewTuple(values);
    }

    /** Reads one JSON object from each line that is not blank. A failure names the line. */
    public static List<PreviewTuple> parse(String lines) throws IOException {
        List<PreviewTuple> tuples = new ArrayList<>();
        int number = 0;
        for (String line : lines.lines().toList()) {
            number++;
            try {
                JsonNode object = JSON.readTree(line);
                if (object.isObject()) {
                    tuples.add(of(object));
                } else if (!line.isBlank()) {
                    throw new IOException("Line " + number + " is not a JSON object, such as {\"origin\": \"SFO\"}");
                }
            } catch (JsonProcessingException e) {
                throw new IOException(
                        "Line " + number + " is not valid JSON, at column "
                                + e.getLocation().getColumnNr(),
                        e);
            }
        }
        return tuples;
    }

    /** A value for a table's cell: a string without its quotes, and anything else as it is. */
    public String text(String field) {
        String json = values.getOrDefault(field, "");
        try {
            return json.startsWith("\"") ? JSON.readValue(json, String.class) : json;
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** {@code newNames} has names by the path of a field or member, whose earlier parts have their new names already. */
    PreviewTuple renaming(Map<String, String> newNames) {
        return of(renamed(json(), "", newNames));
    }

    JsonNode json() {
        try {
            return JSON.readTree(toString());
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode renamed(JsonNode json, String within, Map<String, String> newNames) {
        if (json.isArray()) {
            ArrayNode items = JSON.createArrayNode();
            json.forEach(item -> items.add(renamed(item, within, newNames)));
            return items;
        }
        if (!json.isObject()) {
            return json;
        }
        ObjectNode members = JSON.createObjectNode();
        for (Map.Entry<String, JsonNode> member : json.properties()) {
            String wanted = newNames.getOrDefault(within + member.getKey(), member.getKey());
            String name = json.has(wanted) ? member.getKey() : wanted;
            members.set(name, renamed(member.getValue(), within + name + ".", newNames));
        }
        return members;
    }

    PreviewTuple keeping(Predicate<String> field) {
        Map<String, String> kept = new LinkedHashMap<>(values);
        kept.keySet().removeIf(field.negate());
        return new PreviewTuple(kept);
    }

    /** Equal for tuples with equal values. So 1.0 equals 1.00, and the order of a record's members does not matter. */
    Map<String, ?> comparable() {
        Map<String, @Nullable Object> parsed = new HashMap<>();
        values.forEach((field, json) -> {
            try {
                parsed.put(field, byValue(EXACT.readValue(json)));
            } catch (JsonProcessingException | NumberFormatException outOfRange) {
                parsed.put(field, json);
            }
        });
        return parsed;
    }

    private static @Nullable Object byValue(@Nullable Object json) {
        if (json instanceof List<?> items) {
            return items.stream().map(PreviewTuple::byValue).toList();
        }
        if (json instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> copy = new HashMap<>(members);
            copy.replaceAll((name, member) -> byValue(member));
            return copy;
        }
        return json instanceof Number ? new BigDecimal(json.toString()).stripTrailingZeros() : json;
    }

    /** As a line of JSON. */
    @Override
    public String toString() {
        String line = values.entrySet().stream()
                .map(field -> quote(field.getKey()) + ": " + field.getValue())
                .collect(joining(", ", "{", "}"));
        return LONE_SURROGATE
                .matcher(line)
                .replaceAll(half ->
                        "\\\\u" + HexFormat.of().toHexDigits(half.group().charAt(0)));
    }

    /** As a JSON string. */
    public static String quote(String text) {
        return JSON.getNodeFactory().textNode(text).toString();
    }
}
