package dev.isobar.components.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.components.cell.FoundColumn;
import dev.isobar.components.cell.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A message is one JSON object. A field finds its key whatever the letter case and punctuation.
 *
 * @param paths where to read the fields that go by another name in the message, by field
 * @param spellings for the numbers and times that are not written as programs do, by field
 */
public record JsonFormat(List<Field> fields, Map<String, String> paths, Map<String, Spelling> spellings)
        implements Format {
    public static JsonFormat of(Field... fields) {
        return new JsonFormat(List.of(fields), Map.of(), Map.of());
    }

    /** Reads the field from a key, or from a path such as {@code user.name}, in place of its name. */
    public JsonFormat from(String field, String path) {
        Map<String, String> all = new HashMap<>(paths);
        all.put(field, path);
        return new JsonFormat(fields, Map.copyOf(all), spellings);
    }

    public JsonFormat spelled(List<String> names, Spelling spelling) {
        Map<String, Spelling> all = new HashMap<>(spellings);
        names.forEach(name -> all.put(name, spelling));
        return new JsonFormat(fields, paths, Map.copyOf(all));
    }

    /** The columns of those messages that are JSON objects. */
    public static List<FoundColumn> findColumns(List<String> messages) throws IOException {
        List<Message> objects = new ArrayList<>();
        String fault = "";
        for (String message : messages) {
            try {
                objects.add(Message.ofJson(TextDecoder.withoutMark(message)));
            } catch (BadValueException e) {
                fault = BadValueException.reason(e);
            }
        }
        if (objects.isEmpty() && !messages.isEmpty()) {
            throw new IOException("The latest message has no fields, since " + fault + ". Read it as text");
        }
        return Message.findColumns(objects);
    }

    @Override
    public String mediaType() {
        return "application/json";
    }

    @Override
    public TextDecoder decoder(Secrets secrets) {
        return new TextDecoder(new FieldReader(fields, paths, spellings)::inJson);
    }

    @Override
    public Encoder encoder(Secrets secrets) {
        List<String> names = names();
        return row -> {
            Row written = new Row(names, row.select(names));
            WritableValues.check(written);
            return JsonRows.text(written).getBytes(UTF_8);
        };
    }
}
