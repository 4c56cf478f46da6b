package dev.isobar.compiler.preview;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One tuple of a preview.
 *
 * @param values by field, in the tuple's order, each as JSON text
 */
public record PreviewTuple(Map<String, String> values) {
    static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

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

    PreviewTuple keeping(Predicate<String> field) {
        Map<String, String> kept = new LinkedHashMap<>(values);
        kept.keySet().removeIf(field.negate());
        return new PreviewTuple(kept);
    }

    /** As a line of JSON. */
    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(field -> quote(field.getKey()) + ": " + field.getValue())
                .collect(joining(", ", "{", "}"));
    }

    /** As a JSON string. */
    public static String quote(String text) {
        return JSON.getNodeFactory().textNode(text).toString();
    }
}
