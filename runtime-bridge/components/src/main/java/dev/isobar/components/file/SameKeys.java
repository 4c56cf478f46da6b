package dev.isobar.components.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.isobar.components.file.RawRecord.Cell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JSON objects that have the keys of an earlier one, in its order, with nothing nested. Most messages of a stream
 * do, and their keys then need no lookup and no check for repeats.
 */
final class SameKeys {
    private static final JsonFactory JSON = new JsonFactory();

    private final SerializedString[] keys;

    /** Takes those of a valid object. */
    SameKeys(List<String> keys) {
        this.keys = keys.stream().map(SerializedString::new).toArray(SerializedString[]::new);
    }

    /** Null for any other text, which {@link Message} then reads or explains. */
    @Nullable
    List<Cell> cells(String text) {
        List<Cell> cells = new ArrayList<>(keys.length);
        try (JsonParser json = JSON.createParser(text)) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (SerializedString key : keys) {
                Cell cell = json.nextFieldName(key) ? JsonRecords.cell(json, text) : null;
                if (cell == null || Message.mayHoldMore(cell)) {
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
