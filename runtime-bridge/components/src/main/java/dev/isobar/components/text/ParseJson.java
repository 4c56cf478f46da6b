package dev.isobar.components.text;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.components.file.WantedFields;
import java.util.List;

/** Reads typed fields from a field that holds a JSON object. */
public record ParseJson(TextField text, WantedFields wanted) implements Step {
    @Override
    public List<String> fields() {
        return text.fields(wanted.names());
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException {
        out.emit(text.values(row, wanted.inJson(text.in(row))));
    }
}
