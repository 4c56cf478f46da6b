package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import java.io.IOException;
import java.util.Optional;

/** One JSON object on each line. A nested object or array is a cell that holds its JSON text. */
record JsonRecords(NumberedLines lines) implements RawRecords {
    @Override
    public Optional<RawRecord> next() throws IOException {
        NumberedLines.Line line = lines.nextWithText();
        return line == null ? Optional.empty() : Optional.of(line.tooLong() ? RawRecord.tooLong(line) : parse(line));
    }

    static RawRecord parse(NumberedLines.Line line) {
        try {
            Message message = Message.ofJson(line.text());
            return new RawRecord(line.number(), line.text(), message.titles(), message.cells(), null);
        } catch (BadValueException e) {
            return RawRecord.broken(line, BadValueException.reason(e).replaceFirst("^it", "the line"));
        }
    }

    @Override
    public char separator() {
        return ',';
    }
}
