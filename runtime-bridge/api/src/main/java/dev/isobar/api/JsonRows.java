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
        return text.toString();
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
        } else if (value instanceof BigDecimal decimal) {
            json.writeNumber(decimal.toPlainString());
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
