package dev.isobar.components.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.isobar.api.BadValueException;
import dev.isobar.components.format.TextDecoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Splits a request's JSON into messages. */
final class JsonBatch {
    private static final JsonFactory JSON = new JsonFactory();

    private JsonBatch() {}

    /**
     * The items of an array, or else each line if the first is a whole object. Any other body is one message, also a
     * broken one, so that an object on an inner line of it is never taken for a record.
     */
    static List<byte[]> split(byte[] body) {
        try {
            return split(TextDecoder.withoutMark(TextDecoder.utf8(body)).strip()).stream()
                    .map(message -> message.getBytes(UTF_8))
                    .toList();
        } catch (BadValueException | IOException notJson) {
            return List.of(body);
        }
    }

    private static List<String> split(String text) throws IOException {
        try (JsonParser json = JSON.createParser(text)) {
            JsonToken first = json.nextToken();
            if (first == JsonToken.START_ARRAY) {
                return items(json, text);
            }
            boolean hasLines = first == JsonToken.START_OBJECT
                    && json.skipChildren().currentLocation().getLineNr() == 1;
            return hasLines ? text.lines().filter(line -> !line.isBlank()).toList() : List.of(text);
        }
    }

    private static List<String> items(JsonParser json, String text) throws IOException {
        List<String> items = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            int start = (int) json.currentTokenLocation().getCharOffset();
            json.skipChildren().finishToken();
            items.add(text.substring(start, (int) json.currentLocation().getCharOffset()));
        }
        return json.nextToken() == null ? items : List.of(text);
    }
}
