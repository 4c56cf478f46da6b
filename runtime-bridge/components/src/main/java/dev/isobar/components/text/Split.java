package dev.isobar.components.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Emits one row for each part of a text. A row with no text has no parts. */
public record Split(TextField text, String partField, Cutter cutter) implements Step {
    static final int MAX_PARTS = 10_000;

    private static final JsonFactory JSON = new JsonFactory();

    /** Finds the parts of a text, and stops once it has more than {@link #MAX_PARTS}. */
    public interface Cutter extends Serializable {
        List<String> parts(String text) throws BadValueException, IOException;
    }

    /** The non-empty parts between the matches. */
    public static Cutter between(Regex separator) {
        return text -> separator.match(text, match -> {
            List<String> parts = new ArrayList<>();
            for (int from = 0; from < text.length() && parts.size() <= MAX_PARTS; ) {
                boolean found = match.find();
                int to = found ? match.start() : text.length();
                if (to > from) {
                    parts.add(text.substring(from, to));
                }
                from = found ? match.end() : to;
            }
            return parts;
        });
    }

    /** Each match, or its first group where the expression has one. */
    public static Cutter matches(Regex part) {
        return text -> part.match(
                text,
                matcher -> matcher.results()
                        .map(match -> match.group(Math.min(1, match.groupCount())))
                        .filter(found -> found != null && !found.isEmpty())
                        .limit(MAX_PARTS + 1L)
                        .toList());
    }

    /** Each non-null item of a JSON array: a string without its quotes, and anything else as JSON. */
    public static Cutter jsonArray() {
        return text -> {
            try (JsonParser json = JSON.createParser(text)) {
                if (json.nextToken() != JsonToken.START_ARRAY) {
                    throw new BadValueException("the text is not a JSON array");
                }
                return items(json, text);
            } catch (JsonProcessingException e) {
                throw new BadValueException("the text is not valid JSON: " + e.getOriginalMessage());
            }
        };
    }

    private static List<String> items(JsonParser json, String text) throws IOException, BadValueException {
        List<String> items = new ArrayList<>();
        while (items.size() <= MAX_PARTS && json.nextToken() != JsonToken.END_ARRAY) {
            if (json.currentToken().isStructStart()) {
                int start = (int) json.currentTokenLocation().getCharOffset();
                items.add(text.substring(
                        start, (int) json.skipChildren().currentLocation().getCharOffset()));
            } else if (json.currentToken() != JsonToken.VALUE_NULL) {
                items.add(json.getText());
            }
        }
        if (items.size() <= MAX_PARTS && json.nextToken() != null) {
            throw new BadValueException("the text goes on after its JSON array");
        }
        return items;
    }

    @Override
    public List<String> fields() {
        return text.fields(List.of(partField));
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException, IOException {
        List<String> parts = row.get(text.name()) == null ? List.of() : cutter.parts(text.in(row));
        if (parts.size() > MAX_PARTS) {
            throw new BadValueException(text.name() + ": the text has more than " + MAX_PARTS + " parts");
        }
        parts.forEach(part -> out.emit(text.values(row, new ArrayList<>(List.of(part)))));
    }
}
