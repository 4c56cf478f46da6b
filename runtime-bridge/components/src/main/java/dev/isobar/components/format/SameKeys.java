package dev.isobar.components.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.isobar.components.cell.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fast path for flat JSON objects that have the same keys, in the same order, as an earlier object. Most messages of a
 * stream do, and their keys then need no lookup and no duplicate check.
 */
final class SameKeys {
    private static final JsonFactory JSON = new JsonFactory();

    private final SerializedString[] keys;

    /** Takes the keys of a valid object. */
    SameKeys(List<String> keys) {
        this.keys = keys.stream().map(SerializedString::new).toArray(SerializedString[]::new);
    }

    /** Null if the text has any other shape. {@link Message} then parses it, or reports the error. */
    @Nullable
    List<Cell> cells(String text) {
        List<Cell> cells = new ArrayList<>(keys.length);
        try (JsonParser json = JSON.createParser(text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (SerializedString key : keys) {
                Cell cell = json.nextFieldName(key) && json.nextToken() != null ? JsonCells.current(json, text) : null;
                if (cell == null || Message.mayHoldObject(cell)) {
                    return null;
                }
                cells.add(cell);
            }
            return json.nextToken() == JsonToken.END_OBJECT && json.nextToken() == null ? cells : null;
        } catch (IOException notJson) {
            return null;
        }
    }
}
