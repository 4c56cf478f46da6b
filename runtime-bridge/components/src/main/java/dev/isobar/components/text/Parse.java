package dev.isobar.components.text;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.components.format.TextDecoder;
import java.io.IOException;
import java.util.List;

/** Reads typed fields from a field that holds a message, as bytes or, for a format that is written in characters, as a string. */
@SuppressWarnings("NullAway.Init") // Its host calls open() first.
public final class Parse implements Step {
    private static final long serialVersionUID = 1;

    private final TextField message;
    private final Format format;
    private transient Format.Decoder decoder;

    public Parse(TextField message, Format format) {
        this.message = message;
        this.format = format;
    }

    @Override
    public List<String> fields() {
        return message.fields(format.names());
    }

    @Override
    public void open(Task task) throws IOException {
        decoder = format.decoder(task.secrets());
    }

    @Override
    public void apply(Row row, Output out) throws BadValueException, IOException {
        out.emit(message.values(
                row,
                row.get(message.name()) instanceof Bytes bytes
                        ? decoder.decode(bytes.toArray())
                        : ((TextDecoder) decoder).decode(message.in(row))));
    }
}
