package dev.isobar.components.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.isobar.api.BadValueException;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.Cell.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Splits one level of JSON into cells. A nested object or array is a cell that holds its text, and a number keeps its digits. */
final class JsonCells {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    private interface Content {
        void read(JsonParser json) throws IOException;
    }

    private JsonCells() {}

    static Message members(String object) throws BadValueException {
        List<String> titles = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        parse(object, JsonToken.START_OBJECT, "object", json -> {
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                titles.add(json.currentName());
                json.nextToken();
                cells.add(current(json, object));
            }
        });
        return new Message(titles, cells);
    }

    static List<Cell> items(String array) throws BadValueException {
        List<Cell> cells = new ArrayList<>();
        parse(array, JsonToken.START_ARRAY, "array", json -> {
            while (json.nextToken() != JsonToken.END_ARRAY) {
                cells.add(current(json, array));
            }
        });
        return cells;
    }

    /** The value that starts at the parser's token. {@code text} is what the parser reads. */
    static Cell current(JsonParser json, String text) throws IOException {
        JsonToken token = json.currentToken();
        if (token.isStructStart()) {
            int start = (int) json.currentTokenLocation().getCharOffset();
            json.skipChildren();
            return new Cell(text.substring(start, (int) json.currentLocation().getCharOffset()), Kind.STRING);
        }
        Kind kind = token.isNumeric() ? Kind.NUMBER : token.isBoolean() ? Kind.UNTYPED : Kind.STRING;
        return token == JsonToken.VALUE_NULL ? Cell.NULL : new Cell(json.getText(), kind);
    }

    private static void parse(String text, JsonToken start, String expected, Content content) throws BadValueException {
        try (JsonParser json = JSON.createParser(text)) {
            if (json.nextToken() != start) {
                throw new BadValueException("it is not a JSON " + expected);
            }
            content.read(json);
            if (json.nextToken() != null) {
                throw new BadValueException("it has more than one JSON value");
            }
        } catch (JsonProcessingException e) {
            String fault = e.getOriginalMessage().replaceFirst(" \\(start marker.*|: (enable|maybe) .*", "");
            throw new BadValueException("it is not valid JSON: " + fault);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
