package dev.isobar.api;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Rewrites the scalars in a setting's JSON, each under the name by which {@link Passwords} judges it. */
final class JsonScalars {
    private static final JsonFactory JSON = new JsonFactory();

    private final JsonParser in;
    private final JsonGenerator out;
    private final BinaryOperator<String> change;
    private boolean changed;

    private JsonScalars(JsonParser in, JsonGenerator out, BinaryOperator<String> change) {
        this.in = in;
        this.out = out;
        this.change = change;
    }

    /**
     * Empty unless the text is a JSON object, array or string. Text in which nothing changes keeps its spelling.
     *
     * @param change takes a scalar's name and text
     */
    static Optional<String> replace(String name, String text, BinaryOperator<String> change) {
        if (!text.startsWith("{") && !text.startsWith("[") && !text.startsWith("\"")) {
            return Optional.empty();
        }
        StringWriter rewritten = new StringWriter();
        try (JsonParser in = JSON.createParser(text);
                JsonGenerator out = JSON.createGenerator(rewritten)) {
            JsonScalars scalars = new JsonScalars(in, out, change);
            in.nextToken();
            scalars.copy(name);
            out.flush();
            return in.nextToken() == null
                    ? Optional.of(scalars.changed ? rewritten.toString() : text)
                    : Optional.empty();
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    /** Copies the value at the parser, and returns its text if it is a scalar. */
    private String copy(String name) throws IOException {
        if (in.hasToken(JsonToken.START_OBJECT)) {
            copyObject(name);
        } else if (in.hasToken(JsonToken.START_ARRAY)) {
            out.writeStartArray();
            String previous = "";
            while (in.nextToken() != JsonToken.END_ARRAY) {
                previous = copy(Passwords.nameOfItem(name, previous));
            }
            out.writeEndArray();
        } else {
            String text = in.getText();
            String replacement = change.apply(name, text);
            if (replacement.equals(text)) {
                out.copyCurrentEventExact(in);
            } else {
                out.writeString(replacement);
                changed = true;
            }
            return text;
        }
        return "";
    }

    /** In a pair such as {@code {"name": "password", "value": "x"}}, the first part names the second. */
    private void copyObject(String name) throws IOException {
        out.writeStartObject();
        String named = "value";
        while (in.nextToken() != JsonToken.END_OBJECT) {
            String key = in.currentName();
            out.writeFieldName(key);
            in.nextToken();
            String text = copy(Passwords.nameOfEntry(name, key.equals("value") ? named : key));
            named = key.equals("name") || key.equals("key") ? text : named;
        }
        out.writeEndObject();
    }
}
