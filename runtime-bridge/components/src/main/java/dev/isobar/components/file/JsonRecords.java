package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.file.TextInput.Line;
import dev.isobar.components.format.FieldReader;
import dev.isobar.components.format.Message;
import dev.isobar.components.format.WantedColumn;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One record for each JSON object. A nested object or array is a cell that holds its JSON text. */
final class JsonRecords implements RawRecords {
    /** Gives the text of each object, and null at the end. */
    interface Texts {
        @Nullable
        Line next() throws IOException;
    }

    private final TextInput input;
    private final Texts texts;
    private final FileLayout layout;
    private final FieldReader fields;
    private long items;
    private long lastLine;
    private boolean sharesLine;

    JsonRecords(TextInput input, Texts texts, String encoding, List<WantedColumn> columns) {
        this.input = input;
        this.texts = texts;
        this.layout = RawRecords.layoutOf(FileLayout.Content.JSON, encoding);
        this.fields = new FieldReader(columns);
    }

    @Override
    public Optional<RawRecord> next() throws IOException {
        Line line = texts.next();
        if (line == null) {
            return Optional.empty();
        }
        items++;
        sharesLine = line.number() == lastLine;
        lastLine = line.number();
        return Optional.of(line.fault() == null ? parse(line) : RawRecord.broken(line, line.fault()));
    }

    private static RawRecord parse(Line line) {
        try {
            Message message = Message.ofJson(line.text());
            return new RawRecord(line.number(), line.text(), message.titles(), message.cells(), null);
        } catch (BadValueException e) {
            return RawRecord.broken(line, BadValueException.reason(e).replaceFirst("^it", "the line"));
        }
    }

    /** In an array that is all on one line, only its number tells an item from the others. */
    @Override
    public Origin origin(String file, RawRecord record) {
        return sharesLine ? new Origin(file + " item", items) : new Origin(file, record.line());
    }

    @Override
    public List<Cell> select(RawRecord record) throws BadValueException {
        return fields.cellsIn(new Message(record.titles(), record.cells()));
    }

    @Override
    public FileLayout layout() {
        return layout;
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
