package dev.isobar.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a row, or any value of a field, as JSON on one line. */
@PublicApi
public final class JsonRows {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonRows() {}

    public static String text(@Nullable Object value) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            write(json, value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return escapeLoneSurrogates(text.toString());
    }

    /** So that the JSON can be written in any encoding, even where it quotes a text that was cut in mid-character. */
    private static String escapeLoneSurrogates(String json) {
        int at = ValueText.loneSurrogateIn(json, 0);
        if (at < 0) {
            return json;
        }
        StringBuilder escaped = new StringBuilder();
        int from = 0;
        for (; at >= 0; at = ValueText.loneSurrogateIn(json, from)) {
            escaped.append(json, from, at).append("\\u").append(Integer.toHexString(json.charAt(at)));
            from = at + 1;
        }
        return escaped.append(json, from, json.length()).toString();
    }

    /** A value that JSON has no type for, such as a timestamp or a user's object, is written as its {@code toString()}. */
    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Row row) {
            json.writeStartObject();
            for (int i = 0; i < row.fields().size(); i++) {
                json.writeFieldName(row.fields().get(i));
                write(json, row.values().get(i));
            }
            json.writeEndObject();
        } else if (value instanceof BigDecimal || (value instanceof Double number && Double.isFinite(number))) {
            json.writeNumber(ValueText.of(value));
        } else if (value instanceof Collection<?> items) {
            json.writeStartArray();
            for (Object item : items) {
                write(json, item);
            }
            json.writeEndArray();
        } else if (value instanceof Map<?, ?> map) {
            json.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                json.writeFieldName(String.valueOf(entry.getKey()));
                write(json, entry.getValue());
            }
            json.writeEndObject();
        } else if (value == null || value instanceof Number || value instanceof Boolean || value instanceof byte[]) {
            json.writeObject(value);
        } else {
            json.writeString(value.toString());
        }
    }
}
