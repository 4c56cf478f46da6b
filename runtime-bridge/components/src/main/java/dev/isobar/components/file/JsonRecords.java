package dev.isobar.components.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import dev.isobar.components.file.RawRecord.Cell;
import dev.isobar.components.file.RawRecord.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One JSON object on each line. A nested object or array is a cell that holds its JSON text. */
record JsonRecords(NumberedLines lines) implements RawRecords {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();

    @Override
    public Optional<RawRecord> next() throws IOException {
        NumberedLines.Line line = lines.nextWithText();
        return line == null ? Optional.empty() : Optional.of(line.tooLong() ? RawRecord.tooLong(line) : parse(line));
    }

    static RawRecord parse(NumberedLines.Line line) throws IOException {
        List<String> titles = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        try (JsonParser json = JSON.createParser(line.text())) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return RawRecord.broken(line, "the line is not a JSON object");
            }
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                titles.add(json.currentName());
                cells.add(cell(json, line.text()));
            }
            return json.nextToken() == null
                    ? new RawRecord(line.number(), line.text(), titles, cells, null)
                    : RawRecord.broken(line, "the line has more than one JSON value");
        } catch (JsonProcessingException e) {
            String fault = e.getOriginalMessage().replaceFirst(" \\(start marker.*|: (enable|maybe) .*", "");
            return RawRecord.broken(line, "the line is not valid JSON: " + fault);
        }
    }

    static Cell cell(JsonParser json, String line) throws IOException {
        JsonToken token = json.nextToken();
        if (token.isStructStart()) {
            int start = (int) json.currentTokenLocation().getCharOffset();
            json.skipChildren();
            return new Cell(line.substring(start, (int) json.currentLocation().getCharOffset()), Kind.STRING);
        }
        Kind kind = token.isNumeric() ? Kind.NUMBER : token.isBoolean() ? Kind.UNTYPED : Kind.STRING;
        return token == JsonToken.VALUE_NULL ? Cell.NULL : new Cell(json.getText(), kind);
    }

    @Override
    public char separator() {
        return ',';
    }
}
